//! The attributes of a contact stage, as a table and as a list.

use std::io::{self, Write};

use contactrules_evidence::language::LanguageModel;
use contactrules_rules::{Examples, Table};

use super::pairs::{Pair, PairAttribute, PairValues};
use super::stage::Named;
use super::{Evidence, Model};
use crate::Query;
use crate::table::{Rows, Writer};

impl Model {
    fn last_stage(&self) -> usize {
        self.stages.len() - 1
    }

    /// The name and meaning of each column of [`Model::write_table`].
    pub fn describe_attributes(&self) -> Vec<(String, String)> {
        let attributes: Vec<PairAttribute> = self.stages[self.last_stage()].attributes();
        attributes.into_iter().map(|own| (own.name(), own.wording().definition())).collect()
    }

    /// The earlier stages' predictions are out of fold for any chain that the rules learnt from.
    fn with_values<T>(
        &self,
        query: &Query,
        evidence: &Evidence,
        stage: usize,
        use_them: impl FnOnce(&PairValues) -> T,
    ) -> T {
        let (half, attributes) = (self.halves.of(query), self.stages[stage].attributes());
        let tracks = self.tracks(evidence, half);
        let protein = self.protein(evidence, &tracks);
        use_them(&PairValues::new(protein, &attributes, self.map(protein, half, stage).as_ref()))
    }

    /// What a stage, counted from 0, sees of some pairs of the query whose evidence is given.
    pub fn table(&self, query: &Query, evidence: &Evidence, stage: usize, pairs: &[Pair]) -> Table {
        let attributes: Vec<_> = self.stages[stage].cut_points.attributes().cloned().collect();
        let mut columns = vec![vec![0.0; pairs.len()]; attributes.len()];
        self.with_values(query, evidence, stage, |values| {
            columns
                .iter_mut()
                .enumerate()
                .for_each(|(attribute, column)| values.of(pairs).gather_all(attribute, column));
        });
        Table::new("pairs", attributes, columns)
    }

    /// Writes what the last stage sees.
    pub fn write_table(
        &self,
        out: &mut dyn Write,
        rows: Rows,
        language: Option<&LanguageModel>,
    ) -> io::Result<()> {
        let columns = self.stages[self.last_stage()].cut_points.attributes().cloned().collect();
        let mut writer = Writer::new(out, columns, rows)?;
        for (number, chain) in rows.chains.iter().enumerate() {
            let evidence = self.evidence(&chain.query, language).map_err(io::Error::other)?;
            self.with_values(&chain.query, &evidence, self.last_stage(), |values| {
                writer.chain(number, |piece, write| {
                    let pairs: Vec<Pair> =
                        piece.iter().map(|pair| (pair.i as u16, pair.j as u16)).collect();
                    write(&values.of(&pairs))
                })
            })?;
        }
        Ok(())
    }
}
