//! The marks that figures are made of, and the page that holds them.

/// Okabe and Ito's, which stay apart for colour-blind readers.
pub const VERMILION: &str = "#d55e00";
pub const BLUE: &str = "#0072b2";
pub const GREEN: &str = "#009e73";
pub const INK: &str = "#333333";
pub const MUTED: &str = "#555555";
pub const GRID: &str = "#dddddd";

/// Longer labels are cut, so that they leave room for the figure.
const LONGEST_LABEL: usize = 60;
/// A generous mean for a sans-serif face at our size; only a viewer knows the true widths.
const LETTER_WIDTH: f64 = 8.2;

/// One plot, to be put on a [`page`].
#[derive(Debug, Clone)]
pub struct Figure {
    width: f64,
    height: f64,
    marks: String,
}

#[derive(Debug, Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Figure {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self { width: width.ceil(), height: height.ceil(), marks: String::new() }
    }

    pub(crate) fn text(&mut self, (x, y): (f64, f64), anchor: Anchor, colour: &str, text: &str) {
        let (anchor, text) = (["start", "middle", "end"][anchor as usize], printable(text));
        let (x, y, text) = (x.round(), y.round(), html_escape::encode_text(&text));
        self.marks += &format!(
            "<text x='{x}' y='{y}' text-anchor='{anchor}' fill='{colour}'>{text}</text>\n"
        );
    }

    pub(crate) fn line(&mut self, points: &[(f64, f64)], colour: &str, width: f64) {
        self.polyline(points, &format!("stroke='{colour}' stroke-width='{width}'"));
    }

    pub(crate) fn dashes(&mut self, points: &[(f64, f64)]) {
        self.polyline(points, "stroke='#999999' stroke-dasharray='4'");
    }

    fn polyline(&mut self, points: &[(f64, f64)], style: &str) {
        self.marks += &format!("<polyline points='{}' fill='none' {style}/>\n", listed(points));
    }

    pub(crate) fn area(&mut self, points: &[(f64, f64)], colour: &str) {
        self.marks += &format!("<polygon points='{}' fill='{colour}'/>\n", listed(points));
    }

    pub(crate) fn block(
        &mut self,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
        colour: &str,
        opacity: f64,
    ) {
        let faint =
            if opacity < 1.0 { format!(" fill-opacity='{opacity:.2}'") } else { String::new() };
        self.marks += &format!(
            "<rect x='{x:.2}' y='{y:.2}' width='{width:.2}' height='{height:.2}' fill='{colour}'{faint}/>\n"
        );
    }

    pub(crate) fn frame(
        &mut self,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
        colour: &str,
        thickness: f64,
    ) {
        let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)];
        self.line(&corners, colour, thickness);
    }

    pub(crate) fn heading(&mut self, place: (f64, f64), text: &str) {
        self.marks += "<g font-size='17'>\n";
        self.text(place, Anchor::Start, "black", text);
        self.marks += "</g>\n";
    }

    pub(crate) fn dot(&mut self, (x, y): (f64, f64), colour: &str) {
        self.marks += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='3' fill='{colour}'/>\n");
    }
}

fn listed(points: &[(f64, f64)]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// A whole SVG document, with the figures in rows of `abreast`.
pub fn page(figures: &[Figure], abreast: usize) -> String {
    let greatest = |size: fn(&Figure) -> f64| figures.iter().map(size).fold(0.0, f64::max);
    let (cell_width, cell_height) = (greatest(|own| own.width), greatest(|own| own.height));
    let width = cell_width * abreast.min(figures.len()) as f64;
    let height = cell_height * figures.len().div_ceil(abreast) as f64;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='{width}' height='{height}' fill='white'/>\n"
    );
    for (number, Figure { marks, .. }) in figures.iter().enumerate() {
        let (left, top) =
            (cell_width * (number % abreast) as f64, cell_height * (number / abreast) as f64);
        svg += &format!("<g transform='translate({left} {top})'>\n{marks}</g>\n");
    }
    svg + "</svg>\n"
}

/// XML has no way to write most control characters, and a terminal would obey them.
pub fn printable(text: &str) -> String {
    text.replace(|own: char| own.is_control() || matches!(own, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A user's name for something, cut in the middle if it is too long.
pub fn label(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= LONGEST_LABEL {
        return name.to_owned();
    }
    let (start, end) =
        (&letters[..LONGEST_LABEL / 2], &letters[letters.len() - LONGEST_LABEL / 2..]);
    start.iter().chain(&['…']).chain(end).collect()
}

/// The room that the widest of some texts needs.
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
    let letters = texts.into_iter().map(|text| text.as_ref().chars().count()).max();
    LETTER_WIDTH * letters.unwrap_or(0) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_stays_text_in_a_well_formed_page() {
        let mut figure = Figure::new(10.0, 10.0);
        figure.text((0.0, 0.0), Anchor::Start, INK, "</text><script>a && 'b'\u{1}]]>");
        let svg = page(&[figure], 2);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let text = document.descendants().find(|node| node.has_tag_name("text")).unwrap();
        assert_eq!(text.text(), Some("</text><script>a && 'b' ]]>"));
    }

    #[test]
    fn a_long_label_keeps_both_its_ends() {
        let cut = label(&format!("start{}end", "é".repeat(99)));
        assert!(cut.starts_with("start") && cut.ends_with("end") && cut.chars().count() == 61);
    }
}
