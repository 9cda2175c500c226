//! The maker of new inputs. `planning` needs no compiler, and `driver` needs the real testlib.

mod driver;
mod planning;
mod recorded;
