//! Ids, which become the names of output files.

use std::collections::HashMap;

/// Leaves room for a prefix and a suffix within the 255 bytes of a file name.
const MAX_BYTES: usize = 100;

/// Hands out ids that are safe as file names and differ even where case is ignored.
#[derive(Default)]
pub(super) struct Ids {
    /// For each id given out, in small letters, the last number tried after it.
    taken: HashMap<String, usize>,
}

impl Ids {
    pub fn claim(&mut self, name: &str) -> String {
        let base = safe(name);
        let key = base.to_lowercase();
        let mut number = self.taken.get(&key).copied().unwrap_or(1);
        let mut id = base.clone();
        while self.taken.contains_key(&id.to_lowercase()) {
            number += 1;
            id = format!("{base}_{number}");
        }
        self.taken.insert(id.to_lowercase(), 1);
        self.taken.insert(key, number);
        id
    }
}

fn safe(name: &str) -> String {
    let keep = |c: char| if c.is_alphanumeric() || "._-+".contains(c) { c } else { '_' };
    // A leading dot would hide the file, and a leading dash would make it an option.
    let mut id: String = name.trim_start_matches(['.', '-']).chars().map(keep).collect();
    id.truncate(id.floor_char_boundary(MAX_BYTES));
    if id.is_empty() { "query".to_owned() } else { id }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_safe_and_distinct() {
        let mut ids = Ids::default();
        let names = ["sp|P1|A", "../../etc", "a", "A", "a_2", "a", "", "", "-o"];
        assert_eq!(
            names.map(|name| ids.claim(name)),
            ["sp_P1_A", "_.._etc", "a", "A_2", "a_2_2", "a_3", "query", "query_2", "o"]
        );
        assert_eq!(ids.claim(&"é".repeat(300)).len(), MAX_BYTES);
    }
}
