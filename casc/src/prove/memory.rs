//! How much memory the prover may take, how much each thread has, and what happens when the system refuses more.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fs;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};

use nix::libc;
use prover::Heap;
use rlimit::Resource;
use tptp_parser::szs::Status;

use super::console;

/// The address space that the library reserves for each core's stack.
const STACK: usize = 192 << 20;
/// That of the program's code and its other stacks.
const PROGRAM: usize = 32 << 20;

/// What an attempt has room for.
pub(super) struct Room {
    /// Bytes.
    pub(super) resident: usize,
    pub(super) cores: usize,
}

impl Room {
    /// What is asked for, or less under a cap on address space. From now on, failing to allocate is `MemoryOut`.
    pub(super) fn new(megabytes: Option<NonZero<usize>>, cores: usize) -> Room {
        IS_PROVING.store(true, Ordering::Relaxed);
        let asked = megabytes.map_or_else(default_memory, |limit| limit.get().saturating_mul(1 << 20));
        let caps = [Resource::AS, Resource::DATA].map(|cap| cap.get_soft().unwrap_or(rlimit::INFINITY));
        let Some(cap) = caps.into_iter().filter(|&cap| cap != rlimit::INFINITY).min() else {
            tune(asked / cores, false);
            return Room { resident: asked, cores };
        };
        let cap = usize::try_from(cap).unwrap_or(usize::MAX);
        let cores = cores.min(cap / 2 / STACK).max(1);
        // A growing table holds addresses that are not yet resident.
        let heap = cap.saturating_sub(cores * STACK + PROGRAM) / 3 * 2;
        let resident = asked.min(heap.max(PROGRAM));
        tune(resident / cores, true);
        Room { resident, cores }
    }
}

/// The limit in bytes, unless one is asked for.
pub(crate) fn default_memory() -> usize {
    machine() / 5 * 4
}

/// The bytes that this process has resident.
pub(super) fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem)
}

/// The memory of the machine, or of the container.
#[allow(unsafe_code)]
fn machine() -> usize {
    // SAFETY: `sysconf` only reads a setting.
    let sizes = [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|setting| unsafe { libc::sysconf(setting) });
    let [pages, page] = sizes.map(|size| usize::try_from(size).unwrap_or(usize::MAX));
    let groups = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let limits = groups.into_iter().filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok());
    limits.fold(pages.saturating_mul(page), usize::min)
}

/// Left alone, glibc keeps up to 64 MB of freed memory for each thread, which is too much if a core's `share` is small.
/// It also reserves 64 MB of addresses for each, which is too much if those are capped.
#[allow(unsafe_code, unused_variables)]
fn tune(share: usize, is_capped: bool) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: no other thread runs yet.
    unsafe {
        if share < 512 << 20 {
            libc::mallopt(libc::M_MMAP_THRESHOLD, (share / 32).max(128 << 10) as i32);
            libc::mallopt(libc::M_TRIM_THRESHOLD, (share / 16).max(128 << 10) as i32);
        }
        if is_capped {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

pub(super) const HEAP: Heap = Heap { allocated: || ALLOCATED.get(), release };

#[allow(unsafe_code)]
fn release() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

thread_local! {
    /// It is constant and has no destructor, so using it never allocates.
    static ALLOCATED: Cell<isize> = const { Cell::new(0) };
}

#[inline]
fn count(bytes: isize) {
    ALLOCATED.set(ALLOCATED.get().wrapping_add(bytes));
}

static IS_PROVING: AtomicBool = AtomicBool::new(false);

/// The system's allocator, except that it counts each thread's bytes, and that the prover prints a status where Rust would abort.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() && IS_PROVING.load(Ordering::Relaxed) {
        console::abandon(Status::MemoryOut);
    }
    block
}

#[allow(unsafe_code)]
// SAFETY: each call is handed on to `System`, whose contract is the same, and neither `count` nor `checked` unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
