//! Numbers as spreadsheets show them: with either decimal mark, digits in groups, a per cent or
//! currency sign, or a typographic minus.

/// What parts a number's fraction from its units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
/// These part groups of digits under either mark.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

impl DecimalMark {
    pub(super) fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }

    /// The number that `text` is under this mark.
    pub(super) fn parse(self, text: &str) -> Option<f64> {
        let is_plain = self == Self::Point || !text.contains('.');
        match is_plain.then(|| text.parse()) {
            Some(Ok(number)) => Some(number),
            _ => self.parse_dressed(text),
        }
    }

    fn parse_dressed(self, text: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let bare =
            |text| str::trim_matches(text, |c: char| c.is_whitespace() || CURRENCIES.contains(&c));
        let (mut text, mut plain) = (bare(text), String::new());
        let in_brackets = text.strip_circumfix('(', ')');
        if let Some(size) = text.strip_prefix(['-', '−', '–']).or(in_brackets) {
            plain.push('-');
            text = bare(size);
        }
        let percentage = text.strip_suffix('%').map(str::trim_end);
        let text = percentage.unwrap_or(text).trim_start_matches('+');
        let (units, fraction) = text.split_once(mark).map_or((text, None), |(a, b)| (a, Some(b)));
        let groups: Vec<&str> = units.split(|c| c == other || SPACERS.contains(&c)).collect();
        if let [first, middle @ .., last] = groups.as_slice() {
            // India groups by two above the thousands.
            let is_grouped = (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
                && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
            is_grouped.then_some(())?;
        }
        plain.extend(groups);
        plain.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
        let number: f64 = plain.parse().ok()?;
        Some(if percentage.is_some() { number / 100.0 } else { number })
    }
}

/// What a cell is, if its file's decimal mark is not known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spelling {
    Word,
    /// A number that is the same under both marks.
    Plain(f64),
    /// A number under one mark only.
    Only(DecimalMark),
    /// As 1,234 is.
    Ambiguous,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        match (DecimalMark::Point.parse(text), DecimalMark::Comma.parse(text)) {
            (None, None) => Self::Word,
            (Some(_), None) => Self::Only(DecimalMark::Point),
            (None, Some(_)) => Self::Only(DecimalMark::Comma),
            (Some(a), Some(b)) if a.to_bits() == b.to_bits() => Self::Plain(a),
            _ => Self::Ambiguous,
        }
    }
}

/// `number`, if single precision holds it with room to spare for sums and differences.
pub fn in_range(number: f64) -> Option<f64> {
    (number.abs() <= f64::from(f32::MAX / 8.0) || number.is_nan()).then_some(number)
}

pub fn too_large(name: &str, text: impl std::fmt::Display) -> String {
    format!("{name} is {:.40}, which is too large for single precision", text.to_string())
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn numbers_are_read_as_spreadsheets_show_them() {
        for (mark, text, number) in [
            (Point, "1,234,567.5", 1234567.5),
            (Point, "12,34,567", 1234567.0),
            (Point, "-$1,200", -1200.0),
            (Point, "(2.5)", -2.5),
            (Point, "−2.5E-1", -0.25),
            (Point, "1'000.5", 1000.5),
            (Comma, "1.234,5 €", 1234.5),
            (Comma, "1\u{202f}234,5", 1234.5),
            (Comma, "12,5 %", 0.125),
            (Comma, "+1,5e2", 150.0),
        ] {
            assert_eq!(mark.parse(text), Some(number), "{text}");
        }
    }

    #[test]
    fn a_spelling_shows_the_mark_or_leaves_it_open() {
        for word in ["1.2.3", "1,2,3", "10-19", "--1", "2020-01-02", "5 kg", "$", "1 2", "%"] {
            assert_eq!(Spelling::of(word), Spelling::Word, "{word}");
        }
        let spellings = ["12", "0,125", "1234.567", "1,234", "1.234"].map(Spelling::of);
        use Spelling::*;
        assert_eq!(spellings, [Plain(12.0), Only(Comma), Only(Point), Ambiguous, Ambiguous]);
    }
}
