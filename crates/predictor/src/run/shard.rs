use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use contactrules_io::{Error, Result};

/// One of several processes that divide some work among them. It is written `K/N`, from `1/N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// The one that does everything.
    pub const ONLY: Self = Self { index: 0, count: 1 };

    /// Whether K is 1.
    pub fn is_first(self) -> bool {
        self.index == 0
    }

    /// Its stretch of `total` things. The first shard's is never empty.
    pub(super) fn stretch(self, total: usize) -> Range<usize> {
        let bound = |index: usize| (index * total).div_ceil(self.count);
        bound(self.index)..bound(self.index + 1)
    }

    /// Deals things out like cards, and gives its own part of the one at `place`, if it has any.
    /// With more shards than things, several divide each.
    pub fn part_of(self, place: usize, total: usize) -> Option<Self> {
        if total >= self.count {
            return (place % self.count == self.index).then_some(Self::ONLY);
        }
        let count = (self.count - place).div_ceil(total);
        (self.index % total == place).then_some(Self { index: self.index / total, count })
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(|own| own as usize);
        match text.split_once('/').and_then(|(k, n)| number(k).zip(number(n))) {
            Some((k, count)) if (1..=count).contains(&k) => Ok(Self { index: k - 1, count }),
            _ => Err(Error::new("expected K/N with K from 1 to N, as in 3/8")),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_thing_and_each_of_its_parts_falls_to_one_shard() {
        for (count, total) in (1..9).flat_map(|count| (1..9).map(move |total| (count, total))) {
            let shards = || (0..count).map(|index| Shard { index, count });
            assert!(shards().flat_map(|shard| shard.stretch(total)).eq(0..total));
            for place in 0..total {
                let parts = shards().filter_map(|shard| shard.part_of(place, total));
                assert!(parts.flat_map(|part| part.stretch(20)).eq(0..20));
            }
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!("1/1".parse(), Ok(Shard::ONLY));
        for text in ["0/4", "5/4", "1/0", "3", "a/b", "-1/2", "1/99999999999"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
