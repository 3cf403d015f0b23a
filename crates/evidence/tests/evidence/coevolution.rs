mod reference;

use contactrules_evidence::coevolution::{Evidence, Score, Settings, Signal};
use contactrules_evidence::{Neff, PairMap};
use contactrules_protein::Alignment;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::{alignment, dhfr};

const SCORES: [Score; 3] = [Score::MutualInformation, Score::MeanField, Score::Pseudolikelihood];
const LETTERS: &[u8] = b"ARNDCQEGHILKMFPSTWYV";

/// Random rows, each then changed by `edit`. Only the query has no gaps or unknown residues.
fn family(depth: usize, length: usize, mut edit: impl FnMut(&mut [u8], &mut Random)) -> Alignment {
    let mut random = Random::seed_from_u64(7);
    let rows = (0..depth).map(|index| {
        let symbols = if index == 0 { LETTERS } else { b"ARNDCQEGHILKMFPSTWYVX--" };
        let mut row: Vec<u8> = (0..length).map(|_| *symbols.choose(&mut random).unwrap()).collect();
        edit(&mut row, &mut random);
        String::from_utf8(row).unwrap()
    });
    alignment(&[&rows.collect::<Vec<_>>().join("\n")])
}

fn plant(row: &mut [u8], (i, j): (usize, usize), pairs: &[&[u8; 2]], random: &mut Random) {
    [row[i], row[j]] = **pairs.choose(random).unwrap();
}

fn ranked(map: &PairMap) -> Vec<(usize, usize)> {
    let mut pairs = PairMap::from_fn(map.length(), |i, j| (i, j)).values().to_vec();
    pairs.sort_by(|a, b| map.get(b.0, b.1).total_cmp(&map.get(a.0, a.1)));
    pairs
}

#[test]
fn planted_couplings_rank_first() {
    let planted = [(0, 29), (4, 6), (9, 21)];
    for depth in [150, 900] {
        let family = family(depth, 30, |row, random| {
            for pair in planted {
                plant(row, pair, &[b"KE", b"EK", b"AF", b"FA", b"LL", b"ST", b"GW", b"NP"], random);
            }
        });
        for score in SCORES {
            let mut best = ranked(&score.of(&family, &Settings::default()))[..3].to_vec();
            best.sort_unstable();
            assert_eq!(best, planted, "{score:?} with {depth} rows");
        }
    }
}

#[test]
fn direct_coupling_discounts_the_ends_of_a_chain() {
    let family = family(3000, 24, |row, random| {
        for (from, to) in [(2, 11), (11, 20)] {
            if row[from] != b'-' && random.random_bool(0.6) {
                row[to] = row[from];
            }
        }
    });
    // The ends of the chain are correlated 0.6 times as strongly as a link.
    for score in [Score::MeanField, Score::Pseudolikelihood] {
        let map = score.of(&family, &Settings::default());
        assert!(map.get(2, 20) < 0.4 * map.get(2, 11), "{score:?}: {}", map.get(2, 20));
    }
}

#[test]
fn each_chemical_signal_finds_its_own_pair() {
    let charges: &[&[u8; 2]] = &[b"KE", b"EK", b"RD", b"DR"];
    let cases: [(Signal, &[&[u8; 2]]); 9] = [
        (Signal::ChargeCompensation, charges),
        (Signal::GaussianChargeCompensation, charges),
        (Signal::OppositeCharges, charges),
        (Signal::SizeCompensation, &[b"GW", b"WG"]),
        (Signal::HydrophobicCoupling, &[b"LL", b"KK"]),
        (Signal::BothHydrophobic, &[b"IF", b"LL"]),
        (Signal::BetaBranchedCoupling, &[b"VT", b"AA"]),
        (Signal::AromaticCoupling, &[b"FY", b"LL"]),
        (Signal::CysteineCoupling, &[b"CC", b"SA"]),
    ];
    for (signal, pairs) in cases {
        // The decoy is coupled as strongly, in another way.
        let family = family(300, 20, |row, random| {
            plant(row, (3, 14), pairs, random);
            plant(row, (6, 17), &[b"NQ", b"QN"], random);
        });
        let evidence = Evidence::of(&family, &Settings::default());
        assert_eq!(ranked(evidence.map(signal))[0], (3, 14), "{signal:?}");
    }
}

#[test]
fn signals_tell_classes_gaps_and_the_query_apart() {
    let mut is_query = true;
    let family = family(400, 24, |row, random| {
        plant(row, (0, 12), &[b"LF", b"FL"], random);
        plant(row, (2, 15), &[b"NQ", b"QN"], random);
        if std::mem::take(&mut is_query) {
            [row[2], row[15]] = *b"NN";
        } else if random.random_bool(0.4) {
            [row[5], row[20]] = *b"--";
        }
    });
    let evidence = Evidence::of(&family, &Settings::default());
    let order = |signal| ranked(evidence.map(signal));
    assert_eq!(order(Signal::NonpolarCoupling)[0], (0, 12));
    assert_eq!(order(Signal::PolarCoupling)[0], (2, 15));
    assert_eq!(order(Signal::GapCorrelation)[0], (5, 20));
    assert_eq!(order(Signal::QueryCoupling)[0], (0, 12));
    assert_eq!(order(Signal::QueryCoupling).last(), Some(&(2, 15)));
    for signal in [Signal::Gaussian, Signal::Pseudolikelihood, Signal::StrongestCoupling] {
        let best = &order(signal)[..2];
        assert!(best.contains(&(0, 12)) && best.contains(&(2, 15)), "{signal:?}: {best:?}");
    }
}

#[test]
fn degenerate_alignments_give_finite_values() {
    let cases: [&[&str]; 8] = [
        &["MKVLEDRHWY"],
        &["MKVLEDRHWY"; 5],
        &["MKVLE", "M-VIE", "L-V-D", "-----"],
        &["MXVLX", "LXIL-", "XXXXX"],
        &["XXX", "X-X"],
        &["M"],
        &["M", "K", "-"],
        &["MK", "LE", "ME"],
    ];
    for rows in cases {
        let (family, settings) = (alignment(rows), Settings::default());
        let evidence = Evidence::of(&family, &settings);
        let scores = SCORES.map(|score| score.of(&family, &settings));
        for map in scores.iter().chain(Signal::ALL.map(|signal| evidence.map(signal))) {
            assert_eq!(map.length(), rows[0].len());
            assert!(map.values().iter().all(|value| value.abs() < 16.0), "{rows:?}: {map:?}");
        }
        for shares in evidence.frequencies {
            assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-6, "{rows:?}: {shares:?}");
        }
    }
}

#[test]
fn rounding_error_is_not_magnified_into_a_signal() {
    // The two columns that vary are exactly independent.
    let family = alignment(&["MKVLEDRHWYAC", "MRVLEDRHWYAC", "MKVLEDRHWYAS", "MRVLEDRHWYAS"]);
    let evidence = Evidence::of(&family, &Settings::default());
    for signal in [Signal::MutualInformation, Signal::Gaussian, Signal::Pseudolikelihood] {
        assert!(evidence.map(signal).values().iter().all(|x| x.abs() < 0.25), "{signal:?}");
    }
}

#[test]
fn threads_change_nothing() {
    // Fewer rows than features, and more.
    for family in [dhfr().thinned(450, 1), family(1100, 23, |_, _| ())] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Evidence::of(&family, &Settings::default()))
        });
        assert!(one == three);
        assert!((f64::from(one.neff) / Neff::of(&family).value - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_pair_scores_the_same_in_any_tile() {
    // More columns than one batch of tiles or one band of features holds.
    let forward = family(12, 1030, |_, _| ());
    let backward = family(12, 1030, |row, _| row.reverse());
    for score in SCORES {
        let settings = Settings { score_steps: 2, ..Settings::default() };
        let [ours, theirs] = [&forward, &backward].map(|family| score.of(family, &settings));
        let mirrored = PairMap::from_fn(1030, |i, j| theirs.get(1029 - i, 1029 - j).into());
        reference::assert_close(&ours, &mirrored, 0.01);
    }
}

#[test]
fn either_cap_thins_the_rows_by_the_seed() {
    let family = family(200, 10, |_, _| ());
    let by_rows = Settings { max_rows: 50, ..Settings::default() };
    let evidence = Evidence::of(&family, &by_rows);
    assert_eq!((evidence.rows, by_rows.rows_used(&family)), (50, 50));
    assert_eq!(Settings::default().rows_used(&family), 200);
    assert!(evidence == Evidence::of(&family, &Settings { max_cells: 509, ..Settings::default() }));
    assert!(evidence == Evidence::of(&family.thinned(50, by_rows.seed), &Settings::default()));
    assert!(evidence != Evidence::of(&family, &Settings { seed: 1, ..by_rows }));
}

#[test]
fn thinning_keeps_the_query_and_the_order() {
    let family = family(40, 10, |_, _| ());
    assert_eq!(family.thinned(41, 3), family);
    for (asked, depth) in [(0, 1), (1, 1), (9, 9)] {
        let thin = family.thinned(asked, 3);
        assert_eq!((thin.depth(), thin.rows().next()), (depth, family.rows().next()));
        let mut rest = family.rows();
        assert!(thin.rows().all(|row| rest.any(|other| other == row)));
    }
}

#[test]
fn signals_are_listed_in_order_under_their_stored_names() {
    for (index, signal) in Signal::ALL.into_iter().enumerate() {
        assert_eq!(signal as usize, index);
        assert_eq!(serde_json::to_value(signal).unwrap(), signal.name());
    }
}
