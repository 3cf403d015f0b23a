//! How many cuts a table's numeric columns get.

use contactrules_io::{Observer, Result};

use crate::{Kind, Table};

/// A small table gets as many cuts as fit in this many bits, since an index that stays in cache
/// learns faster.
const FAST_INDEX_BITS: usize = 1 << 28;
/// Only the memory budget takes a column below this.
const USUAL_CUTS: usize = 31;
const MOST_CUTS: usize = 255;
const FEWEST_CUTS: usize = 3;

/// The most cuts for a numeric column, when `rows` rows are indexed within `budget_mib`. Each cut,
/// each nominal value and each column's "unknown" takes a bit for every row.
pub fn max_cuts(
    table: &Table,
    rows: usize,
    budget_mib: usize,
    observer: &dyn Observer,
) -> Result<usize> {
    let inputs = table.attributes().len() - 1;
    let (mut numeric, mut other_bits) = (0, inputs);
    for attribute in table.attributes() {
        match &attribute.kind {
            Kind::Numeric => numeric += 1,
            Kind::Nominal(values) => other_bits += values.len(),
        }
    }
    let (budget_bits, least) = (budget_mib.saturating_mul(8 << 20), numeric * FEWEST_CUTS);
    if budget_bits / rows < other_bits + least {
        let needed = (rows * (other_bits + least)).div_ceil(8 << 20);
        return Err(table.error(format!(
            "the index needs {needed} MiB, over the budget of {budget_mib}; \
             raise --index-memory, or --ignore columns with many values"
        )));
    }
    let wanted = (FAST_INDEX_BITS / (rows * inputs)).clamp(USUAL_CUTS, MOST_CUTS);
    let allowed = (budget_bits / rows - other_bits).checked_div(numeric).unwrap_or(wanted);
    if allowed < wanted {
        observer.note(&format!(
            "a numeric column gets at most {allowed} cuts, to keep the index within {budget_mib} MiB"
        ));
    }
    Ok(wanted.min(allowed))
}

#[cfg(test)]
mod tests {
    use contactrules_io::Silent;

    use super::*;
    use crate::testing::table_from;

    #[test]
    fn cuts_fall_with_size_and_then_with_the_budget() {
        let columns: String = (0..100).map(|n| format!("@attribute x{n} real\n")).collect();
        let table = table_from(&format!("{columns}@attribute c {{a,b}}\n@data\n{{}}"));
        let cuts = |rows, budget| max_cuts(&table, rows, budget, &Silent);
        assert_eq!(
            [1000, 1_000_000, 5_000_000].map(|rows| cuts(rows, 1024).unwrap()),
            [255, 31, 16]
        );
        assert_eq!(cuts(5_000_000, 4096), Ok(31));
        assert!(cuts(5_000_000, 100).unwrap_err().cause().starts_with("the index needs 240 MiB"));
    }
}
