//! Splits a text into paragraphs, those into runs of one font, script and direction, and into lines.

use super::run::{Faces, Run};
use harfrust::{Script, unicode};
use miniflow_core::text::{Face, needs_shaping, pieces};
use miniflow_core::text::{Font, Fonts, Format, Ink, Piece, ShapedLine, Spans, TextStyle};
use std::ops::Range;
use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

/// Stands for an icon.
const OBJECT: char = '\u{fffc}';
const SOFT_HYPHEN: char = '\u{ad}';

/// A grapheme of a paragraph.
pub(super) struct Cluster<'a> {
    /// In the paragraph's own text, which has no marks.
    pub range: Range<usize>,
    /// Where it begins and ends in the whole text.
    pub source: Range<usize>,
    pub format: Format,
    pub icon: Option<&'a str>,
    /// The font that shows it, if any does.
    pub face: Option<u8>,
    pub script: Script,
}

pub(super) struct Paragraph<'a> {
    pub fonts: &'a Fonts,
    pub style: &'a TextStyle,
    pub text: &'a str,
    pub clusters: Vec<Cluster<'a>>,
    /// It needs shaping for its accents alone, and should look as it would with them composed.
    pub is_plain: bool,
    bidi: ParagraphBidiInfo<'a>,
}

/// A character's bytes in the whole text, its format, and its icon if it is one.
type Origin<'a> = (Range<usize>, Format, Option<&'a str>);

pub(super) fn lay_out(
    fonts: &Fonts,
    faces: &mut Faces,
    text: &str,
    style: &TextStyle,
) -> Vec<ShapedLine> {
    let (mut spans, mut lines, mut start) = (Spans::new(style.font), Vec::new(), 0);
    // For each byte of the paragraph, the origin of its character.
    let (mut plain, mut origins) = (String::new(), Vec::<Origin>::new());
    let mut all = pieces(text).chain([(text.len(), Piece::Character('\n'))]).peekable();
    while let Some((at, piece)) = all.next() {
        let next = all.peek().map_or(text.len(), |(at, _)| *at);
        let (character, icon) = match piece {
            Piece::Character('\n' | '\u{2028}' | '\u{2029}') => {
                let paragraph =
                    Paragraph::new(fonts, style, plain.trim_end_matches('\r'), &origins);
                paragraph.add_lines(faces, start, &mut lines);
                plain.clear();
                origins.clear();
                start = next;
                continue;
            }
            Piece::Character(character) => (character, None),
            Piece::Icon(name) => (OBJECT, Some(name)),
            _ => {
                spans.pass(piece, fonts);
                continue;
            }
        };
        plain.push(character);
        origins.resize(plain.len(), (at..next, spans.format(), icon));
    }
    lines
}

/// The first font that has all of a grapheme, as it is or composed, or else its first character.
fn face_for(fonts: &Fonts, font: Font, grapheme: &str) -> Option<u8> {
    let shows = |it: &char| fonts.character(*it, font, 1.0).1 != Ink::Blank || *it == ' ';
    let wanted = || grapheme.chars().filter(shows);
    let first = wanted().next()?;
    let has = |face: &Face, character| face.advance(character).is_some();
    let has_all = |face: &Face| {
        wanted().all(|it| has(face, it)) || composed(grapheme).is_some_and(|it| has(face, it))
    };
    let found = fonts.fallbacks(font).find(|(_, face)| has_all(face));
    found.or_else(|| fonts.fallbacks(font).find(|(_, face)| has(face, first))).map(|it| it.0)
}

/// The one character that is the same as a grapheme, if there is one.
pub(super) fn composed(grapheme: &str) -> Option<char> {
    let mut codes = grapheme.chars().map(u32::from);
    let first = codes.next()?;
    char::from_u32(codes.try_fold(first, unicode::compose)?)
}

impl<'a> Paragraph<'a> {
    fn new(fonts: &'a Fonts, style: &'a TextStyle, text: &'a str, origins: &[Origin<'a>]) -> Self {
        let own_script = |character: char| {
            let is_shared = [Script::COMMON, Script::INHERITED, Script::UNKNOWN];
            Some(unicode::script(character.into())).filter(|it| !is_shared.contains(it))
        };
        // Punctuation and digits go with the script before them.
        let mut script = text.chars().find_map(own_script).unwrap_or(Script::COMMON);
        let mut clusters = Vec::<Cluster>::new();
        for (at, grapheme) in text.grapheme_indices(true) {
            let (range, (source, format, icon)) = (at..at + grapheme.len(), origins[at].clone());
            script = grapheme.chars().find_map(own_script).unwrap_or(script);
            // A joiner on its own must not end a run.
            let is_joiner = matches!(grapheme, "\u{200c}" | "\u{200d}" | "\u{ad}" | "\u{2060}");
            let face = match clusters.last() {
                _ if icon.is_some() => None,
                Some(last) if is_joiner => last.face,
                _ => face_for(fonts, format.font, grapheme),
            };
            let source = source.start..origins[range.end - 1].0.end;
            clusters.push(Cluster { range, source, format, icon, face, script });
        }
        let is_accent = |it: &char| ('\u{300}'..='\u{36f}').contains(it);
        let is_plain = !text.chars().filter(|it| !is_accent(it)).any(needs_shaping);
        Self { fonts, style, text, clusters, is_plain, bidi: ParagraphBidiInfo::new(text, None) }
    }

    pub fn grapheme(&self, cluster: usize) -> &'a str {
        &self.text[self.clusters[cluster].range.clone()]
    }

    fn is_gap(&self, cluster: usize) -> bool {
        let is_glue = |it| matches!(it, '\u{a0}' | '\u{2007}' | '\u{202f}');
        self.grapheme(cluster)
            .chars()
            .all(|it| it.is_whitespace() && !is_glue(it) || it == '\u{200b}')
    }

    /// Some clusters without the spaces at their end.
    fn trimmed(&self, clusters: Range<usize>) -> Range<usize> {
        clusters.start
            ..clusters.clone().rfind(|it| !self.is_gap(*it)).map_or(clusters.start, |it| it + 1)
    }

    fn add_lines(&self, faces: &mut Faces, source_start: usize, lines: &mut Vec<ShapedLine>) {
        let (count, room) = (self.clusters.len(), self.style.wrap.unwrap_or(f32::INFINITY));
        let whole = self.line(faces, 0..count, source_start);
        if whole.width <= room || count == 0 {
            return lines.push(whole);
        }
        let widths: Vec<_> =
            whole.graphemes.iter().map(|it| (it.edges[1] - it.edges[0]).abs()).collect();
        let mut may_start = vec![false; self.text.len() + 1];
        unicode_linebreak::linebreaks(self.text).for_each(|(at, _)| may_start[at] = true);
        let may_start = |cluster: &usize| {
            self.clusters.get(*cluster).is_none_or(|it| may_start[it.range.start])
        };
        let mut first = 0;
        while first < count {
            // The widths are those in one long line, and a line's own shaping may differ a little.
            let mut used = 0.0;
            let too_far = (first..count).find(|it| {
                used += widths[*it];
                used > room * 1.001 && !self.is_gap(*it) && *it > first
            });
            let ends = || (first + 1..=too_far.unwrap_or(count)).rev();
            let start = if first == 0 { source_start } else { self.clusters[first].source.start };
            let breaks =
                ends().filter(|end| may_start(end) && !self.trimmed(first..*end).is_empty());
            let tried = breaks
                .chain(ends())
                .map(|end| (end, self.line(faces, self.trimmed(first..end), start)));
            let fitting = tried.into_iter().find(|(_, line)| line.width <= room);
            let (end, line) =
                fitting.unwrap_or_else(|| (first + 1, self.line(faces, first..first + 1, start)));
            lines.push(line);
            first = (end..count).find(|it| !self.is_gap(*it)).unwrap_or(count);
        }
    }

    /// Shapes some clusters as a line that begins at this byte of the whole text.
    fn line(&self, faces: &mut Faces, clusters: Range<usize>, start: usize) -> ShapedLine {
        let (own, is_right_to_left) =
            (&self.clusters[clusters.clone()], self.bidi.paragraph_level.is_rtl());
        let mut line =
            ShapedLine { bytes: start..start, is_right_to_left, ..ShapedLine::default() };
        let (Some(first), Some(last)) = (own.first(), own.last()) else { return line };
        line.bytes.end = last.source.end;
        let levels = self.bidi.reordered_levels(first.range.start..last.range.end);
        let key = |it: &Cluster| (levels[it.range.start], it.face, it.script);
        let (mut runs, mut next) = (Vec::<(Level, Range<usize>)>::new(), clusters.start);
        for run in own.chunk_by(|a, b| key(a) == key(b)) {
            runs.push((key(&run[0]).0, next..next + run.len()));
            next += run.len();
        }
        let levels: Vec<_> = runs.iter().map(|(level, _)| *level).collect();
        for (level, own) in BidiInfo::reorder_visual(&levels).into_iter().map(|it| runs[it].clone())
        {
            let is_hyphenated =
                own.end == clusters.end && self.grapheme(own.end - 1).ends_with(SOFT_HYPHEN);
            Run { paragraph: self, clusters: own, is_right_to_left: level.is_rtl(), is_hyphenated }
                .add_to(&mut line, faces);
        }
        line.graphemes.sort_by_key(|it| it.byte);
        line
    }
}
