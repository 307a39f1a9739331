//! Colours WGSL, with the tokeniser of `egui_code_editor`.

use bevy_egui::egui::{
    self, Color32, FontId, TextFormat,
    cache::{ComputerMut, FrameCache},
    text::LayoutJob,
};
use egui_code_editor::{Syntax, Token, TokenType};

use crate::game::ui::theme;

pub const FONT_SIZE: f32 = 12.0;

const KEYWORDS: &str = "alias break case const continue continuing default discard else false fn \
    for if let loop override return struct switch true var while";
const TYPES: &str = "array atomic bool f32 i32 u32 mat2x2f mat2x4f mat3x3f mat4x4f ptr sampler \
    texture_2d vec2 vec2f vec2i vec2u vec3 vec3f vec3i vec3u vec4 vec4f vec4i vec4u";
/// What follows an `@` or a `#`.
const MARKED: &str = "binding builtin define_import_path endif fragment group ifdef ifndef import \
    interpolate location vertex";

/// The result is kept for as long as the text stays the same.
pub fn highlight(context: &egui::Context, text: &str) -> LayoutJob {
    context
        .memory_mut(|it| it.caches.cache::<FrameCache<LayoutJob, Highlighter>>().get(text).clone())
}

/// What fills egui's cache.
#[derive(Default)]
struct Highlighter;

impl ComputerMut<&str, LayoutJob> for Highlighter {
    fn compute(&mut self, text: &str) -> LayoutJob {
        let wgsl = Syntax {
            keywords: KEYWORDS.split(' ').collect(),
            types: TYPES.split(' ').collect(),
            special: MARKED.split(' ').collect(),
            ..Syntax::simple("//").with_case_sensitive(true).with_comment_multiline(["/*", "*/"])
        };
        let mut job = LayoutJob::default();
        for token in Token::default().tokens(&wgsl, text) {
            let format = TextFormat::simple(FontId::monospace(FONT_SIZE), color_of(token.ty()));
            job.append(token.buffer(), 0.0, format);
        }
        job
    }
}

fn color_of(token: TokenType) -> Color32 {
    match token {
        TokenType::Comment(_) => Color32::from_rgb(128, 146, 160),
        TokenType::Keyword | TokenType::Special => Color32::from_rgb(255, 150, 110),
        TokenType::Type => theme::GUIDE,
        TokenType::Function => Color32::from_rgb(255, 214, 128),
        TokenType::Numeric(_) => Color32::from_rgb(200, 170, 255),
        _ => theme::TEXT,
    }
}

#[test]
fn every_character_of_every_shader_is_kept() {
    let shaders = crate::formats::unpack::SHADERS.iter().map(|&(_, text)| text);
    for text in shaders.chain(["/* é \"a\\ 1.e3f\t'x", "a/", "0x1u//"]) {
        assert_eq!(Highlighter.compute(text).text, text);
    }
}
