//! Line plots for the documentation.

use std::path::Path;

pub use contactrules::report::Panel;
use contactrules::report::page;

/// Writes the panels, two abreast, to a file of `docs/`.
pub fn draw(name: &str, panels: &[Panel]) {
    let figures: Vec<_> = panels.iter().map(Panel::figure).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name);
    std::fs::write(path, page(&figures, 2)).unwrap();
}
