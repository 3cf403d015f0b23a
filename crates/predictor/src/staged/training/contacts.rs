//! Trains the contact stages.

use contactrules_io::Result;
use contactrules_rules::Examples;

use super::lesson::{self, Goal, Lesson};
use super::sampling;
use super::views::View;
use crate::in_turn;
use crate::propensity::Propensity;
use crate::run::Run;
use crate::staged::Settings;
use crate::staged::pairs::{self, PairAttribute, PairValues, Protein};
use crate::staged::stage::{Named, Stage};

#[derive(Clone, Copy)]
pub struct Contacts<'a> {
    pub settings: &'a Settings,
    pub propensity: &'a Propensity,
    pub run: &'a Run<'a>,
}

impl<'a> Contacts<'a> {
    /// Learns a stage, and applies it to every view that a later step reads.
    pub fn advance(self, views: &mut [View], number: usize) -> Result<Stage> {
        let Self { settings, run, .. } = self;
        let name = format!("contacts-{number}");
        let attributes = &settings.pair_attributes()?[number.min(1)];
        let stage = run.jobs.or_do(
            &name,
            |stage: &Stage| stage.is_consistent::<PairAttribute>(1),
            || {
                run.observer.begin(
                    &format!("Contact rules, stage {}", number + 1),
                    0,
                    2 * settings.rounds as u64,
                );
                let lessons = [0, 1].map(|half| self.lesson(views, attributes, number, half));
                lesson::learn(attributes, lessons, settings.rounds, &name, run.seed, run.observer)
            },
        )?;

        let is_last = number + 1 == settings.stages;
        let is_read = |view: &&mut View| view.half.is_none() || (!is_last && view.weight > 0.0);
        let wanted: Vec<_> = views.iter_mut().filter(is_read).collect();
        run.observer.begin(&format!("Maps of stage {}", number + 1), 0, wanted.len() as u64);
        in_turn(wanted, |view| {
            let so_far = view.so_far.take();
            view.so_far = Some(pairs::apply(&stage, view.half, self.protein(view), so_far));
            run.observer.advance();
            Ok(())
        })?;
        Ok(stage)
    }

    fn protein(self, view: &'a View) -> Protein<'a> {
        Protein { evidence: &view.evidence, tracks: &view.tracks, propensity: self.propensity }
    }

    fn lesson(
        self,
        views: &[View],
        attributes: &[PairAttribute],
        number: usize,
        half: usize,
    ) -> Lesson {
        let views: Vec<_> =
            views.iter().filter(|view| view.half == Some(half) && view.weight > 0.0).collect();
        let drawn = sampling::draw(
            &views,
            self.settings.sample_size.div_ceil(2),
            self.run.seed,
            2 * number + half,
        );
        let sizes: Vec<usize> = drawn.iter().map(|own| own.pairs.len()).collect();
        let table = lesson::table(
            attributes.iter().map(|own| own.column()).collect(),
            &sizes,
            |part, columns| {
                let values = PairValues::new(
                    self.protein(views[part]),
                    attributes,
                    views[part].so_far.as_ref(),
                );
                let pairs = values.of(&drawn[part].pairs);
                columns
                    .into_iter()
                    .enumerate()
                    .for_each(|(attribute, column)| pairs.gather_all(attribute, column));
            },
        );
        let goal = Goal {
            labels: drawn.iter().flat_map(|own| own.labels.iter().copied()).collect(),
            log_odds: drawn.iter().flat_map(|own| own.log_odds.iter().copied()).collect(),
        };
        Lesson { table, goals: vec![goal] }
    }
}
