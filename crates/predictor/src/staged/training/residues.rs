//! Trains the per-residue stages.

use contactrules_io::Result;
use contactrules_rules::Table;
use rayon::prelude::*;

use super::lesson::{self, Goal, Lesson};
use super::views::View;
use crate::property::Bins;
use crate::run::Run;
use crate::staged::Settings;
use crate::staged::residues::{self, Outlook, ResidueAttribute, ResidueRules};
use crate::staged::stage::{Named, Stage};
use crate::{KnownChain, Truths};

/// Also gives every view its predicted tracks.
pub fn train(
    views: &mut [View],
    chains: &[&KnownChain],
    settings: &Settings,
    run: &Run,
) -> Result<ResidueRules> {
    let medians = Outlook::ALL.map(|outlook| {
        let labels = chains.iter().flat_map(|chain| chain.labels.iter().flatten());
        Bins::of_equal_frequency(
            labels.filter_map(|own| outlook.property().measure(own)).collect(),
            2,
        )
    });
    let mut stages = Vec::new();
    for number in 0..residues::STAGES {
        let name = format!("residues-{number}");
        let fits = |stage: &Stage| stage.is_consistent::<ResidueAttribute>(Outlook::ALL.len());
        let stage = run.jobs.or_do(&name, fits, || {
            let attributes = ResidueAttribute::offered(settings, number == 0);
            // The second stage only smooths the first.
            let rounds = settings.residue_rounds.div_ceil(1 + number);
            run.observer.begin(
                &format!("Per-residue rules, stage {}", number + 1),
                0,
                (2 * Outlook::ALL.len() * rounds) as u64,
            );
            let lessons = [0, 1].map(|half| {
                let own: Vec<_> = views.iter().filter(|view| view.half == Some(half)).collect();
                lesson(&own, &attributes, &medians)
            });
            lesson::learn(&attributes, lessons, rounds, &name, run.seed, run.observer)
        })?;
        views
            .par_iter_mut()
            .for_each(|view| residues::apply(&stage, view.half, &mut view.tracks, &view.evidence));
        stages.push(stage);
    }

    let grades = Outlook::GRADED.map(|outlook| {
        let tracks = views.iter().filter(|view| view.half.is_some()).map(|view| &view.tracks);
        let values =
            tracks.flat_map(|own| &own.predicted[outlook as usize]).map(|&own| outlook.rising(own));
        Bins::of_equal_frequency(values.collect(), outlook.property().state_count())
    });
    Ok(ResidueRules { stages, truths: Truths::of(chains), grades })
}

fn lesson(views: &[&View], attributes: &[ResidueAttribute], medians: &[Bins; 5]) -> Lesson {
    let mut goals: Vec<_> =
        Outlook::ALL.map(|_| Goal { labels: Vec::new(), log_odds: Vec::new() }).into();
    let mut label = |view: &&View| {
        let mut labelled = Vec::new();
        for (at, labels) in view.chain.labels.iter().enumerate() {
            let holds = |(outlook, median): (&Outlook, _)| outlook.holds(labels.as_ref()?, median);
            let Some(truths) =
                Outlook::ALL.iter().zip(medians).map(holds).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            for (number, (goal, truth)) in goals.iter_mut().zip(truths).enumerate() {
                goal.labels.push(truth.into());
                goal.log_odds
                    .push(view.tracks.predicted.get(number).map_or(0.0, |track| track[at]));
            }
            labelled.push(at);
        }
        labelled
    };
    let labelled: Vec<Vec<usize>> = views.iter().map(&mut label).collect();
    let sizes: Vec<usize> = labelled.iter().map(Vec::len).collect();
    let table: Table = lesson::table(
        attributes.iter().map(|own| own.column()).collect(),
        &sizes,
        |part, columns| {
            for (attribute, column) in attributes.iter().zip(columns) {
                let values = attribute.values(&views[part].tracks, &views[part].evidence);
                column.iter_mut().zip(&labelled[part]).for_each(|(value, &at)| *value = values[at]);
            }
        },
    );
    Lesson { table, goals }
}
