//! Places a list by the residues that its rows name, whatever its numbers.

use contactrules_io::Result;
use contactrules_protein::{AminoAcid, ContactList, Native, Sequence, Structure};

/// So many agreeing letters are no accident, wherever they lie.
const CONVINCING: usize = 12;
/// One letter in so many may differ, as in a mutant.
const TOLERANCE: usize = 25;

/// Where some letters lie in a sequence.
#[derive(Debug, Clone, Copy)]
pub struct Fit {
    /// From a position of the letters to one of the sequence.
    pub shift: isize,
    pub identical: usize,
}

/// Fits by a constant shift: `usual` if that will do, else the one best. Unknown residues, and those
/// that overhang, count for nothing.
pub fn fit(letters: &[AminoAcid], sequence: &[AminoAcid], usual: isize) -> Option<Fit> {
    let is_known = |letter: AminoAcid| letter != AminoAcid::UNKNOWN;
    let known: Vec<_> = letters.iter().copied().enumerate().filter(|own| is_known(own.1)).collect();
    let fit_at = |shift: isize| {
        let (mut identical, mut differing) = (0, 0);
        for &(at, letter) in &known {
            match at.checked_add_signed(shift).and_then(|at| sequence.get(at)) {
                Some(&other) if other == letter => identical += 1,
                Some(&other) if is_known(other) => differing += 1,
                _ => {}
            }
            if TOLERANCE * differing > known.len() {
                return None;
            }
        }
        let is_good =
            identical >= CONVINCING.min(known.len()) && TOLERANCE * differing <= identical;
        is_good.then_some(Fit { shift, identical })
    };
    let shifts = -(known.last()?.0 as isize)..sequence.len() as isize - known[0].0 as isize;
    let fits: Vec<_> = shifts.filter_map(fit_at).collect();
    let most = fits.iter().map(|own| own.identical).max()?;
    let best: Vec<_> = fits.into_iter().filter(|own| own.identical == most).collect();
    best.iter().copied().find(|own| own.shift == usual || best.len() == 1)
}

/// The structure, and the shift from the list's positions to its own.
///
/// A list of most pairs spells its sequence, from the first residue that it names to the last. A
/// short one does not say where its sequence ends, so the whole chain is taken where it can be.
pub fn place(
    list: &ContactList,
    letters: &Sequence,
    structure: &Structure,
    chain: Option<&str>,
) -> Result<(Native, isize)> {
    let start = list.pairs.iter().map(|pair| pair.i).min().unwrap_or(0).min(letters.len());
    let span: Sequence = letters[start..].iter().copied().collect();
    if 8 * list.pairs.len() < span.len().pow(2) {
        let chains = match chain {
            Some(_) => std::slice::from_ref(structure.chain(chain)?),
            None => structure.chains(),
        };
        let fitted = chains.iter().rev().filter_map(|chain| {
            let native = Native::new(chain, None).ok()?;
            Some((fit(letters, native.sequence(), list.first_number as isize - 1)?, native))
        });
        if let Some((fit, native)) = fitted.max_by_key(|(fit, _)| fit.identical) {
            return Ok((native, fit.shift));
        }
    }
    Ok((structure.native(chain, Some(&span))?, -(start as isize)))
}
