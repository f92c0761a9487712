//! The system's allocator, with one change that keeps threads out of each other's way.
//!
//! glibc gives each thread an arena with a lock. A small block that one thread frees for another goes
//! into its own cache, and `realloc` grows such a block inside the other's arena. The pieces are cached
//! in turn, and soon every growing `Vec` waits for the same lock: a tournament on two cores ran 1.6
//! times as fast as on one. Moving small blocks in place of growing them ends the chain.

#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};

/// The largest block that glibc caches for a thread.
const CACHED_BYTES: usize = 1032;

pub struct Allocator;

// SAFETY: every block comes from `System` and returns to it with the same layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `block` is live with `layout`, and that `size` is not zero and
        // makes a valid layout with its alignment. The copy stays inside both blocks, which are distinct.
        unsafe {
            if layout.size() > CACHED_BYTES {
                return System.realloc(block, layout, size);
            }
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                System.dealloc(block, layout);
            }
            moved
        }
    }
}
