//! Figures, the interactive contact map, and tables as text or CSV. Nothing here knows of files.
//!
//! ```
//! use contactrules_report::{Bar, Bars, page};
//!
//! let rows = vec![("width".to_owned(), vec![Bar::of(62.5)]), ("x < y".to_owned(), vec![Bar::of(4.0)])];
//! let bars = Bars { title: "Attributes".into(), axis: "Rules, %", series: &[], rows };
//! assert!(page(&[bars.figure()], 1).contains(">x &lt; y</text>"));
//! ```

mod axis;
mod bars;
pub mod contacts;
mod lines;
mod png;
mod ranks;
mod sheet;
mod svg;

pub use bars::{Bar, Bars};
pub use lines::{Panel, histogram};
pub use ranks::{RankDiagram, RankedMethod};
pub use sheet::{Cell, Sheet};
pub use svg::{Figure, page};

/// The style sheet of our pages.
pub const STYLE: &str = include_str!("../page/style.css");
