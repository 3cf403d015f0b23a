//! Many targets, each to its own file in a folder.

use std::path::Path;

use anyhow::{bail, ensure};
use contactrules::batch::{Batch, Budget, Request, Tally};
use contactrules::formats::Layout;
use contactrules::models::Models;
use contactrules::predictor::Shard;
use contactrules_io::Observer;

use super::Arguments;
use crate::cluster::{Array, ClusterOptions};
use crate::console::Console;
use crate::options::{TargetOptions, finite};

#[derive(clap::Args)]
#[group(id = "batch")]
pub struct Options {
    /// What the targets of a batch that run together may take [default: 80% of what is free]
    #[arg(long, value_name = "GB", value_parser = gigabytes)]
    memory: Option<u64>,

    #[command(flatten)]
    cluster: ClusterOptions,
}

/// In bytes.
fn gigabytes(text: &str) -> Result<u64, &'static str> {
    let bytes = finite(text).ok().map(|own| (own * 1e9) as u64);
    bytes.filter(|&own| own > 0).ok_or("expected a number of gigabytes above 0")
}

impl Options {
    /// Whether several processes share the targets, which are then a batch however few they are.
    pub fn is_spread(&self) -> bool {
        self.cluster.shard.is_some() || self.cluster.slurm.is_some()
    }

    pub fn check(&self, targets: &TargetOptions) -> anyhow::Result<()> {
        if let Some(stream) = self.cluster.slurm.and_then(|_| targets.stream()) {
            bail!("{}: Slurm's tasks cannot read this; save it as a file", stream.display());
        }
        Ok(())
    }
}

pub fn run(
    arguments: &Arguments,
    batch: Batch,
    models: &Models,
    folder: &Path,
    layout: Layout,
    console: &Console,
) -> anyhow::Result<()> {
    let Options { memory, cluster } = &arguments.batch;
    if let Some(tasks) = cluster.slurm {
        let array = |name: &str, tasks| Array { name: name.to_owned(), tasks, ..Array::default() };
        let arrays =
            vec![array("Targets", batch.shards(tasks.get())), array("Any that were left", 1)];
        return cluster.submit("predict", arrays, &folder.join("logs"), arguments.json, console);
    }
    let database = arguments.targets.database(models, console)?;
    let request = Request {
        models,
        database: database.as_ref(),
        called: arguments.called,
        layout,
        folder,
        shard: cluster.shard.unwrap_or(Shard::ONLY),
        budget: &memory.map_or_else(Budget::at_hand, Budget::new),
    };
    let Tally { written, kept, failed, models } =
        batch.predict(request, console, |error| console.error(error))?;
    console.finish();
    let folder = folder.display();
    if kept > 0 {
        console.note(&format!(
            "kept {kept} predictions in {folder}, whose inputs, model and options are the same"
        ));
    }
    if written > 0 {
        let models = Vec::from_iter(models).join(", ");
        console.note(&format!("model {models}: wrote {written} predictions to {folder}"));
    }
    ensure!(failed == 0, "{failed} of {} targets could not be predicted", written + kept + failed);
    Ok(())
}
