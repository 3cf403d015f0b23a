//! Which pairs a contact stage learns from: mostly those that the earlier stages got wrong.
//!
//! This is local case-control sampling (Fithian and Hastie, Annals of Statistics 42:1693, 2014). A
//! pair is drawn in proportion to its error, and its log-odds in the sample is shifted to match, so
//! the weights that are learnt hold for all pairs.

use contactrules_evidence::sigmoid;
use contactrules_rules::Random;
use rayon::prelude::*;

use super::views::View;
use crate::staged::pairs::{Pair, open_pairs};

/// Before the first stage, about this many pairs without contact are drawn for each residue.
const FIRST_APART: f32 = 6.0;
/// Every this many views set the rate of drawing.
const PROBE_STEP: usize = 7;

#[derive(Default)]
pub struct Drawn {
    pub pairs: Vec<Pair>,
    pub labels: Vec<u32>,
    /// Each pair's log-odds so far, among the drawn.
    pub log_odds: Vec<f32>,
}

/// An observed pair that the next stage looks at.
struct Candidate {
    pair: Pair,
    is_contact: bool,
    log_odds: f32,
    /// How much it is wanted if it is apart, and if it is a contact.
    appeal: [f32; 2],
}

fn candidates<'a>(view: &'a View) -> impl Iterator<Item = Candidate> + 'a {
    let (length, so_far) = (view.evidence.length(), view.so_far.as_ref());
    open_pairs(length, so_far).filter_map(move |(i, j)| {
        let is_contact = view.chain.contacts.is_contact(i, j)?;
        let log_odds = so_far.map_or(0.0, |map| map.get(i, j));
        let errors = match so_far.map(|_| sigmoid(log_odds)) {
            Some(chance) => [chance, 1.0 - chance],
            None => [(2.0 * FIRST_APART / length as f32).min(1.0), 1.0],
        };
        Some(Candidate {
            pair: (i as u16, j as u16),
            is_contact,
            log_odds,
            appeal: errors.map(|error| view.weight * error.max(1e-3)),
        })
    })
}

/// What an appeal is multiplied by to give a chance, so that about `size` pairs are drawn.
fn rate(views: &[&View], size: usize) -> f32 {
    let step = if views.len() < 50 * PROBE_STEP { 1 } else { PROBE_STEP };
    let appeals = |view: &&View| {
        candidates(view).map(|own| own.appeal[usize::from(own.is_contact)]).collect::<Vec<_>>()
    };
    let appeals: Vec<f32> = views.par_iter().step_by(step).flat_map_iter(appeals).collect();
    let drawn = |rate: f32| {
        step as f64 * appeals.iter().map(|appeal| f64::from((rate * appeal).min(1.0))).sum::<f64>()
    };
    let narrow = |(low, high): (f32, f32), _| {
        let middle = (low * high).sqrt();
        if drawn(middle) < size as f64 { (middle, high) } else { (low, middle) }
    };
    (0..12).fold((1e-4, 1e4), narrow).1
}

/// About `size` pairs from the views.
pub fn draw(views: &[&View], size: usize, seed: u64, stage: usize) -> Vec<Drawn> {
    let rate = rate(views, size);
    let of_view = |(number, view): (usize, &&View)| {
        let (random, mut drawn) =
            (&mut Random::for_job(seed, "pairs", &[stage, number]), Drawn::default());
        for Candidate { pair, is_contact, log_odds, appeal } in candidates(view) {
            let chances = appeal.map(|appeal| (rate * appeal).min(1.0));
            if random.chance(chances[usize::from(is_contact)]) {
                drawn.pairs.push(pair);
                drawn.labels.push(is_contact.into());
                drawn.log_odds.push(log_odds + (chances[1] / chances[0]).ln());
            }
        }
        drawn
    };
    views.par_iter().enumerate().map(of_view).collect()
}
