//! Reading the members out of sets of bits.

/// The numbers of the bits that are set, lowest first.
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Lists the bits of many sparse sets. A loop for each set would mispredict its end every time, so this
/// takes one bit from every set in each pass.
#[derive(Default)]
pub struct BitScanner(Vec<(u64, usize)>);

impl BitScanner {
    /// Calls `visit(set, bit)` for each bit of each of `sets`: first every set's lowest, then every second...
    #[inline(always)]
    pub fn each(&mut self, sets: impl ExactSizeIterator<Item = u64>, mut visit: impl FnMut(usize, usize)) {
        if self.0.len() < sets.len() {
            self.0.resize(sets.len(), (0, 0));
        }
        let (left, mut count) = (&mut self.0[..], 0);
        for (set, bits) in sets.enumerate() {
            left[count] = (bits, set);
            count += usize::from(bits != 0);
        }
        while count > 0 {
            for n in 0..std::mem::take(&mut count) {
                let (bits, set) = left[n];
                let rest = bits & (bits - 1);
                left[count] = (rest, set);
                count += usize::from(rest != 0);
                visit(set, bits.trailing_zeros() as usize);
            }
        }
    }
}
