//! A comparison as tables and as a plot.

use contactrules_assess::Standing;
use contactrules_report::{Cell, RankDiagram, RankedMethod, Sheet, page};

use super::overlap::finder_names;
use super::{Comparison, FoundPair, MetricTest, Overlap, OverlapCounts};

impl MetricTest {
    /// The metric, with the outcome of Friedman's test.
    pub fn title(&self) -> String {
        format!("{}: Friedman p = {}", self.metric, p_value(self.test.friedman.p))
    }
}

fn p_value(p: f64) -> String {
    if p < 0.001 { format!("{p:.1e}") } else { format!("{p:.3}") }
}

impl Comparison {
    /// The methods by one metric, the best first.
    pub fn standings(&self, MetricTest { metric, test }: &MetricTest) -> Sheet {
        let row = |own: &Standing| {
            vec![
                self.methods[own.method].name.as_str().into(),
                Cell::fixed(own.average_rank, 2),
                Cell::fixed(own.mean, metric.decimals()),
                Cell::Number(own.holm_p.map(p_value).unwrap_or_default()),
                if own.is_worse { "worse" } else { "" }.into(),
            ]
        };
        Sheet::new(
            &["method", "average rank", "mean", "Holm p", ""],
            test.standings.iter().map(row),
        )
    }

    /// A critical-difference diagram for each metric, as SVG: precision on the left, and Xd beside it.
    pub fn plot(&self) -> String {
        let method = |own: &Standing| RankedMethod {
            name: self.methods[own.method].name.clone(),
            rank: own.average_rank,
            is_marked: own.is_worse,
        };
        let figure = |(own, caption): (&MetricTest, _)| {
            let methods = own.test.standings.iter().map(method).collect();
            let critical_difference = own.test.critical_difference;
            RankDiagram { title: own.title(), caption, critical_difference, methods }.figure()
        };
        let (precision, xd) = self.tests.split_at(self.tests.len() / 2);
        let tests = precision.iter().zip(xd).flat_map(|(left, right)| [left, right]);
        let captions = std::iter::repeat_n("", self.tests.len() - 2).chain([
            "Average ranks. A bar joins methods within Nemenyi's CD.",
            "* Worse than the best, by Friedman's and Holm's tests.",
        ]);
        page(&tests.zip(captions).map(figure).collect::<Vec<_>>(), 2)
    }

    /// For each target and then for all, the contacts among the pairs that are shared or one method's own.
    pub fn overlap_counts(&self, overlap: &Overlap) -> Sheet {
        let row = |id: &str, OverlapCounts { listed, contacts, jaccard }| {
            let share = |at: usize| Cell::Number(format!("{} of {}", contacts[at], listed[at]));
            vec![id.into(), share(0), share(1), share(2), Cell::fixed(jaccard, 3)]
        };
        let rows = overlap.targets.iter().map(|target| row(&target.id, target.counts));
        let [both, first, second] = self.finders();
        Sheet::new(
            &["target", &both, &first, &second, "Jaccard"],
            rows.chain([row("all", overlap.total)]),
        )
    }

    /// Every pair of an overlap.
    pub fn overlap_pairs(&self, overlap: &Overlap) -> Sheet {
        let finders = self.finders();
        let row = |id: &str, pair: &FoundPair| {
            let mut row = vec![id.into()];
            row.extend(pair.positions.map(|own| Cell::Number(own.to_string())));
            // An insertion code makes the number text.
            row.extend(pair.residues.clone().map(|own| match own.parse::<i32>() {
                Ok(_) => Cell::Number(own),
                Err(_) => Cell::Text(own),
            }));
            row.push(finders[pair.found_by as usize].as_str().into());
            row.extend([Cell::fixed(pair.distance.into(), 2), usize::from(pair.is_contact).into()]);
            row
        };
        let pairs =
            overlap.targets.iter().flat_map(|own| own.pairs.iter().map(move |pair| (own, pair)));
        Sheet::new(
            &["target", "i", "j", "residue i", "residue j", "found by", "distance", "contact"],
            pairs.map(|(target, pair)| row(&target.id, pair)),
        )
    }

    fn finders(&self) -> [String; 3] {
        finder_names(&self.methods[0].name, &self.methods[1].name)
    }
}
