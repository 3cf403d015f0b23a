//! Learning from a table and classifying another, with the stored model in between.

use std::path::Path;

use contactrules_io::{Observer, Result, StoredFormat};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::biohel::{self, Settings};
use crate::{Attribute, CutPoints, Ensemble, Examples, Kind, Random, Table, TrainingIndex};

const FORMAT: StoredFormat = StoredFormat { kind: "table model", version: 1 };
const MAX_CUTS: usize = 48;

/// Rule sets learnt from a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    ensemble: Ensemble,
    class_name: String,
    /// What stands in for a missing value of each attribute.
    fills: Vec<f32>,
    settings: Settings,
    seed: u64,
}

impl Classifier {
    /// Learns `rule_sets` BioHEL rule sets, in parallel, that predict the table's last column.
    pub fn learn(
        mut table: Table,
        settings: &Settings,
        rule_sets: usize,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let classes = table.classes()?.to_vec();
        settings.check(classes.len())?;
        let unlabelled = table.drop_unlabelled();
        if table.count() == 0 {
            return Err(table.error("no row has a class"));
        } else if unlabelled > 0 {
            observer.note(&format!("{unlabelled} rows have no class and are left out"));
        }
        let labels: Vec<u32> = table.labels().flatten().map(|class| class as u32).collect();
        let fills = table.fill_by_class(&labels, classes.len());
        let (class, inputs) = table.attributes().split_last().expect("the class is a column");
        if inputs.is_empty() {
            return Err(table.error("the table has no column besides the class"));
        }

        let random = &mut Random::for_job(seed, "index", &[]);
        let cut_points = CutPoints::choose(inputs, &table, MAX_CUTS, random);
        let index = TrainingIndex::new(&cut_points, &table, &labels, classes.len(), random);
        observer.begin("Rule sets", 0, rule_sets as u64);
        let learn = |job| {
            let set = biohel::learn(&index, settings, &mut Random::for_job(seed, "rules", &[job]));
            observer.advance();
            set
        };
        let rule_sets = (0..rule_sets).into_par_iter().with_max_len(1).map(learn).collect();
        Ok(Self {
            ensemble: Ensemble::new(cut_points, classes, rule_sets),
            class_name: class.name.clone(),
            fills,
            settings: settings.clone(),
            seed,
        })
    }

    /// The rules.
    pub fn ensemble(&self) -> &Ensemble {
        &self.ensemble
    }

    /// Lines up a table's columns and values with the model's by name, and fills what is missing.
    pub fn conform(&self, table: Table, observer: &dyn Observer) -> Result<Table> {
        let mut wanted: Vec<Attribute> = self.ensemble.cut_points().attributes().cloned().collect();
        let classes = Kind::Nominal(self.ensemble.classes().to_vec());
        wanted.push(Attribute { name: self.class_name.clone(), kind: classes });
        let mut table = table.conform(wanted, observer)?;
        table.fill_with(&self.fills);
        Ok(table)
    }

    /// The majority's class for each row of a table from [`Classifier::conform`]; none where no
    /// rule matches and there is no default.
    pub fn classify(&self, table: &Table) -> Vec<Option<usize>> {
        let tally = self.ensemble.tally(table);
        (0..table.count()).map(|row| tally.majority(row)).collect()
    }

    /// Writes the model atomically.
    pub fn save(&self, path: &Path) -> Result<()> {
        FORMAT.save(path, self)
    }

    /// Reads a model that [`Classifier::save`] wrote.
    pub fn load(path: &Path) -> Result<Self> {
        FORMAT.load(path)
    }
}
