//! Ctrl-C: clean up, then die by the signal, whatever the other threads are doing.
//!
//! Work that must be undone first, such as a run or a half-written export, happens under a
//! [`Delay`], and looks at [`is_pending`] often. Everything else is simply cut short.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::{fs, thread};

use crate::Result;
use crate::process::system;
use crate::support::parallel::locked;

/// How often the removal of a folder is tried, since another thread may be adding a file to it.
const TRIES_TO_REMOVE: usize = 10;

static PENDING: AtomicBool = AtomicBool::new(false);
static DELAYS: RwLock<()> = RwLock::new(());
static TEMPORARY_FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts watching for Ctrl-C. Call this only once.
pub fn watch() -> Result<()> {
    Ok(system::on_interrupt(clean_up)?)
}

fn clean_up() {
    PENDING.store(true, Ordering::SeqCst);
    // The lock is never given back, so that no new run starts.
    std::mem::forget(DELAYS.write());

    for folder in locked(&TEMPORARY_FOLDERS).iter() {
        for _ in 0..TRIES_TO_REMOVE {
            system::unlock(folder);
            if fs::remove_dir_all(folder).is_ok() {
                break;
            }
        }
    }

    let stderr = console::Term::stderr();
    if stderr.is_term() {
        let _ = stderr.clear_line();
    }
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::SeqCst)
}

/// Blocks for ever if an interrupt is pending, so that no run that it cut short is reported as a
/// result.
pub fn halt_if_pending() {
    while is_pending() {
        thread::park();
    }
}

/// Registers `folder` to be removed if the judge is interrupted. It must be a folder that the judge
/// itself created.
pub fn remove_on_interrupt(folder: &Path) {
    locked(&TEMPORARY_FOLDERS).push(folder.to_owned());
}

/// A guard that delays the clean-up and the exit after an interrupt until the guard is dropped. A
/// thread must not hold more than one at a time.
pub struct Delay(Option<RwLockReadGuard<'static, ()>>);

impl Delay {
    pub fn start() -> Self {
        Self(Some(DELAYS.read().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        drop(self.0.take());
        halt_if_pending();
    }
}
