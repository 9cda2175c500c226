//! The temporary folder that `bench` works in.

pub use tempfile::TempDir as Scratch;
