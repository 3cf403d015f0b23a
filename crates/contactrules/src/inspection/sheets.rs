//! The findings as tables.

use contactrules_report::{Cell, Sheet};
use contactrules_rules::mining::Spread;

use super::Findings;

/// One table of the findings.
#[derive(Debug, Clone)]
pub struct Section {
    /// One word, fit for a file's name.
    pub name: &'static str,
    /// A heading.
    pub title: &'static str,
    /// The table.
    pub sheet: Sheet,
}

impl Findings<'_> {
    /// The tables that have any rows, with at most `top` attributes and `top` pairs.
    pub fn sections(&self, top: usize) -> Vec<Section> {
        let all = [
            ("sizes", "Sizes", self.sizes()),
            ("attributes", "Attributes, by the rules that test them", self.attributes(top)),
            ("sources", "Information sources, by their attributes' ranks", self.sources()),
            ("columns", "Profile columns, by their attributes' ranks", self.columns()),
            ("pairs", "Pairs of attributes, by the rules that test both", self.pairs(top)),
        ];
        let sections = all.into_iter().map(|(name, title, sheet)| Section { name, title, sheet });
        sections.filter(|section| !section.sheet.rows.is_empty()).collect()
    }

    fn sizes(&self) -> Sheet {
        let mining = &self.mining;
        let rows = [
            ("rules per set", mining.sets, &mining.rules_per_set),
            ("conditions per rule", mining.rules, &mining.conditions_per_rule),
        ]
        .map(|(name, count, sizes)| {
            let [mean, deviation] = cells(Some(sizes.spread));
            let [least, most] = [sizes.counts.first(), sizes.counts.last()]
                .map(|size| size.map_or(0, |size| size.0).into());
            vec![name.into(), count.into(), mean, deviation, least, most]
        });
        Sheet::new(&["size", "count", "mean", "sd", "least", "most"], rows)
    }

    fn attributes(&self, top: usize) -> Sheet {
        let rows = self.mining.attributes.iter().take(top).map(|own| {
            let rank = Cell::Number(own.rank.to_string());
            let mut row =
                vec![rank, own.name.into(), own.rules.into(), Cell::fixed(own.percent, 2)];
            let term = self.glossary.get(own.name);
            row.extend(
                term.iter()
                    .flat_map(|term| [&term.source, &term.meaning])
                    .map(|own| own.as_str().into()),
            );
            row
        });
        let columns = ["rank", "attribute", "rules", "percent", "source", "meaning"];
        Sheet::new(&columns[..if self.sources.is_empty() { 4 } else { 6 }], rows)
    }

    fn sources(&self) -> Sheet {
        let rows = self.sources.iter().map(|own| {
            let [mean, deviation] = cells(Some(own.rank));
            let best = Cell::Number(own.best_rank.to_string());
            vec![own.name.into(), own.attributes.into(), best, mean, deviation]
        });
        Sheet::new(&["source", "attributes", "best rank", "mean rank", "sd"], rows)
    }

    fn columns(&self) -> Sheet {
        let rows = self.columns.iter().map(|own| {
            let ranks = [own.at_targets, Some(own.in_windows)].into_iter().flat_map(cells);
            [Cell::Text(own.amino_acid.into())].into_iter().chain(ranks).collect()
        });
        Sheet::new(
            &["amino acid", "rank at i and j", "sd at i and j", "rank in windows", "sd in windows"],
            rows,
        )
    }

    fn pairs(&self, top: usize) -> Sheet {
        let rows = self.mining.pairs.iter().take(top).map(|own| {
            let [first, second] = own.names.map(Cell::from);
            vec![first, second, own.rules.into(), Cell::fixed(own.percent, 4)]
        });
        Sheet::new(&["attribute 1", "attribute 2", "rules", "percent"], rows)
    }
}

fn cells(spread: Option<Spread>) -> [Cell; 2] {
    match spread {
        Some(Spread { mean, deviation }) => [mean, deviation].map(|value| Cell::fixed(value, 1)),
        None => ["", ""].map(Cell::from),
    }
}
