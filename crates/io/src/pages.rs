//! Large arrays on huge pages. With small ones, filling an array spends most of its time on page
//! faults, and jumping about in it misses the TLB.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A slice with its own pages of memory.
pub struct Pages<T> {
    memory: MmapMut,
    bytes: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// Fails as a `Vec` does if there is no memory.
    pub fn zeros(count: usize) -> Self {
        let layout = Layout::array::<T>(count).expect("the size fits an address");
        let bytes = layout.size();
        let room = if bytes > HUGE_PAGE / 2 { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
        let memory = MmapMut::map_anon(room).unwrap_or_else(|_| handle_alloc_error(layout));
        // The advice is only a hint, and the kernel may refuse it.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self { memory, bytes, item: PhantomData }
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory[..self.bytes])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_hold_as_many_zeros_as_were_asked_for() {
        for count in [0, 3, HUGE_PAGE / 4 + 1] {
            assert_eq!(*Pages::<u32>::zeros(count), *vec![0; count]);
        }
    }
}
