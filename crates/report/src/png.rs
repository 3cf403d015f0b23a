//! From our own SVG to PNG, with a built-in font so that it looks the same everywhere.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

pub fn render(svg: &str, scale: f32) -> Vec<u8> {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    fonts.set_sans_serif_family("DejaVu Sans");
    let resolvers = Resolvers { font: &FontdbResolver::new(|| fonts), ..Resolvers::default() };
    let tree =
        Tree::from_str(svg, &Options::default(), &resolvers).expect("our SVG is well formed");
    let size = tree.size().to_int_size().scale_by(scale).expect("a figure has a size");
    let mut pixels = Pixmap::new(size.width(), size.height()).expect("a figure has a size");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().expect("memory can be written to")
}
