//! Parallel work on things that are large.

use contactrules_io::Result;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Maps in parallel, keeps the order, and stops at an error. Unlike `par_iter`, it never starts an
/// item on a thread that is waiting within another, so no more are under way than there are threads.
pub fn in_turn<T: Send, U: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let numbered = items.into_iter().enumerate().par_bridge();
    let mut results: Vec<_> =
        numbered.map(|(at, item)| Ok((at, work(item)?))).collect::<Result<_>>()?;
    results.sort_by_key(|(at, _)| *at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
