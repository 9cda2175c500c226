//! From a solution and a problem's cases to one finished report. Nothing here prints.
//!
//! Each module imports only from the rows below its own, which a test checks.
//!
//! | module | job |
//! |---|---|
//! | [`pipeline`] | runs the stages in order, and returns the [`Report`](pipeline::Report) |
//! | [`fix`] | searches for a small edit that passes |
//! | [`explain`] | experiments on a failing solution, each of which may give a finding |
//! | [`shrink`] | makes a failing input smaller |
//! | [`examiner`] | runs a solution on a case, and gives the attempt its verdict |

pub mod examiner;
pub mod explain;
pub mod fix;
pub mod pipeline;
pub mod shrink;
