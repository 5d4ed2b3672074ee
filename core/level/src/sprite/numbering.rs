//! Finds the frames that the tags of an exported sheet mean.
//!
//! Tags and slices count the frames of the artist's document. A sheet may leave some out, repeat
//! them for each layer or tag, or hold several documents, and only the frames' names tell:
//! `{title} ({layer}) #{tag} {frame}.aseprite`, unless the artist chose another pattern.

use super::{Playback, SheetData};
use crate::files::stem;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec, vec::Vec};
use miniflow_base::{Error, sort::stable_by_key};

/// Each run of words in a frame's name may be a tag's name, so this bounds the search.
const MAX_WORD_EDGES: usize = 24;

/// A tag as the file lists it.
pub(super) struct ListedTag<'a> {
    pub name: &'a str,
    pub from: u32,
    pub to: u32,
    pub playback: Playback,
}

impl ListedTag<'_> {
    fn holds(&self, frame: u32) -> bool {
        (self.from..=self.to).contains(&frame)
    }

    fn length(&self) -> usize {
        ((self.to - self.from) as usize).saturating_add(1)
    }

    fn place(&self, error: Error) -> Error {
        error.at(format_args!("tag {:?}", self.name))
    }
}

/// What a frame's name says.
struct Label {
    /// The name without its tag and number, which the frames of one layer share.
    track: String,
    /// Its place in the list.
    tag: Option<usize>,
    number: Option<u32>,
}

/// Which of these names a text holds as whole words, and what is left of it.
fn find_word(text: &str, names: &BTreeMap<&str, usize>) -> Option<(usize, String)> {
    let gaps = text.match_indices(|it: char| !it.is_alphanumeric()).take(MAX_WORD_EDGES);
    let starts = gaps.clone().map(|(at, gap)| at + gap.len()).chain([0]);
    let ends: Vec<_> = gaps.map(|(at, _)| at).chain([text.len()]).collect();
    let spans = starts.flat_map(|start| ends.iter().map(move |end| start..*end));
    let found = spans.filter(|span| !span.is_empty() && names.contains_key(&text[span.clone()]));
    let span = found.max_by_key(|span| span.len())?;
    Some((names[&text[span.clone()]], [&text[..span.start], &text[span.end..]].concat()))
}

/// A name without its extension and the number at its end, and that number.
fn split_number(name: &str) -> (&str, &str) {
    let is_extension = |(_, it): &(&str, &str)| it.bytes().all(|it| it.is_ascii_alphabetic());
    let name = name.rsplit_once('.').filter(is_extension).map_or(name, |(stem, _)| stem);
    name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len())
}

/// The labels, if all names follow Aseprite's own pattern.
fn usual_labels(data: &SheetData, tags: &BTreeMap<&str, usize>) -> Option<Vec<Label>> {
    let label = |name: &str| {
        let whole = Some(stem(name)).filter(|it| it.len() < name.len())?;
        let split = |text: &str, number| {
            let (track, tag) = text.rsplit_once(" #")?;
            Some(Label { track: track.into(), tag: Some(*tags.get(tag)?), number })
        };
        let numbered = whole.rsplit_once(' ').filter(|(_, it)| *it == "0" || !it.starts_with('0'));
        let numbered = numbered.and_then(|(text, number)| Some((text, Some(number.parse().ok()?))));
        let (text, number) = numbered.unwrap_or((whole, None));
        let plain = || Label { track: text.into(), tag: None, number };
        Some(split(text, number).or_else(|| split(whole, None)).unwrap_or_else(plain))
    };
    let labels: Vec<_> =
        data.frames.iter().map(|frame| label(&frame.name)).collect::<Option<_>>()?;
    labels.iter().any(|it| it.number.is_some() || it.tag.is_some()).then_some(labels)
}

/// The labels of names in any pattern, with the tag that each seems to name.
fn custom_labels(data: &SheetData, tags: &BTreeMap<&str, usize>) -> Vec<Label> {
    let mut known = BTreeMap::new();
    let labels = data.frames.iter().map(|frame| {
        let (text, number) = split_number(&frame.name);
        let found = known.entry(text).or_insert_with(|| find_word(text, tags)).clone();
        let (tag, track) = found.map_or((None, text.into()), |(tag, rest)| (Some(tag), rest));
        Label { track, tag, number: number.parse().ok() }
    });
    labels.collect()
}

/// The places of the frames that share a key, in the order in which the keys first come.
fn group_by<'l, K: Ord>(labels: &'l [Label], key: impl Fn(&'l Label) -> K) -> Vec<Vec<usize>> {
    let (mut groups, mut known) = (Vec::<Vec<usize>>::new(), BTreeMap::new());
    for (place, label) in labels.iter().enumerate() {
        let group = *known.entry(key(label)).or_insert(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(place);
    }
    groups
}

/// Sets each frame's `number`, which starts as its place, and adds the animations.
pub(super) fn resolve(
    data: &mut SheetData,
    tags: &[ListedTag],
    is_aseprite: bool,
) -> Result<(), Error> {
    let mut by_name = BTreeMap::new();
    by_name.extend(tags.iter().enumerate().rev().map(|(index, tag)| (tag.name, index)));
    let count = data.frames.len();
    let all_fit = tags.iter().all(|tag| (tag.to as usize) < count);
    let usual = if is_aseprite { usual_labels(data, &by_name) } else { None };
    let has_tag = |labels: &[Label]| labels.iter().any(|it| it.tag.is_some());
    if let Some(labels) = usual.as_ref().filter(|it| has_tag(it)) {
        return by_tag_names(data, tags, labels, true);
    }
    let custom = custom_labels(data, &by_name);
    // A title may be a tag's name too, as in `walk 7.aseprite`.
    let groups = group_by(&custom, |it| (&it.track, it.tag));
    let is_small =
        |it: &Vec<usize>| custom[it[0]].tag.is_none_or(|tag| it.len() <= tags[tag].length());
    if has_tag(&custom) && groups.iter().all(is_small) {
        let is_in_place =
            |(place, label): (u32, &Label)| label.tag.is_none_or(|tag| tags[tag].holds(place));
        return match all_fit && (0..).zip(&custom).all(is_in_place) {
            true => by_places(data, tags),
            false => by_tag_names(data, tags, &custom, false),
        };
    }
    let numbers: Option<Vec<u32>> = custom.iter().map(|it| it.number).collect();
    let has_gaps = |it: &Vec<u32>| it.is_sorted() && (it[count - 1] - it[0]) as usize >= count;
    let is_one_series = groups.len() == 1 && numbers.is_some_and(|it| !all_fit || has_gaps(&it));
    match usual {
        Some(labels) => by_numbers(data, tags, &labels),
        None if is_one_series => by_numbers(data, tags, &custom),
        None => by_places(data, tags),
    }
}

/// The sheet has each frame of one document once.
fn by_places(data: &mut SheetData, tags: &[ListedTag]) -> Result<(), Error> {
    let last = data.frames.len() - 1;
    for tag @ ListedTag { from, to, .. } in tags {
        let problem =
            || Error::new(format_args!("frames {from} to {to} are not within 0 to {last}"));
        let places = (*to as usize <= last).then(|| (*from as usize..=*to as usize).collect());
        let added = places.ok_or_else(problem).and_then(|it| data.tag(tag.name, it, tag.playback));
        data.tags.push(added.map_err(|error| tag.place(error))?);
    }
    Ok(())
}

/// Frames are named for their tags, and counted from each tag's start.
fn by_tag_names(
    data: &mut SheetData,
    tags: &[ListedTag],
    labels: &[Label],
    is_usual: bool,
) -> Result<(), Error> {
    for group in group_by(labels, |it| (&it.track, it.tag)) {
        let Some(tag) = labels[group[0]].tag.map(|tag| &tags[tag]) else {
            group.iter().for_each(|place| data.frames[*place].number = u32::MAX);
            continue;
        };
        let numbers = || group.iter().map(|place| labels[*place].number.unwrap_or(u32::MAX));
        let is_absolute = !is_usual && numbers().all(|number| tag.holds(number));
        let is_relative = numbers().all(|number| (number as usize) < tag.length());
        for (rank, place) in (0..).zip(&group) {
            data.frames[*place].number = match labels[*place].number {
                Some(number) if is_absolute => number,
                Some(number) if is_relative => tag.from + number,
                _ => tag.from.saturating_add(rank),
            };
        }
    }
    let tracks = Track::all(data, labels, is_usual);
    if tracks.iter().all(|track| track.title == tracks[0].title) {
        return add_tags(data, tags, &tracks, &vec![None; tags.len()]);
    }
    // Each document has tags of its own, and the names say which frames are theirs.
    let mut seen = BTreeSet::new();
    for group in group_by(labels, |it| (&it.track, it.tag)) {
        let Label { track, tag: Some(index), .. } = &labels[group[0]] else { continue };
        let tag = &tags[*index];
        if seen.insert(*index) {
            let first = data.tag(tag.name, group.clone(), tag.playback)?;
            data.tags.push(first);
        }
        let own = data.tag(&format!("{}/{}", Track::path(track), tag.name), group, tag.playback)?;
        data.tracks.push(own);
    }
    Ok(())
}

/// Frames are numbered as in their documents.
fn by_numbers(data: &mut SheetData, tags: &[ListedTag], labels: &[Label]) -> Result<(), Error> {
    let numbers = || labels.iter().map(|it| it.number.unwrap_or(0));
    let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let (start, end) = (tags.iter().map(|it| it.from).min(), tags.iter().map(|it| it.to).max());
    let counts_from_one = least == 1 && start == Some(0) && end == Some(most - 1);
    // A still picture's title may end in a number.
    let is_still = labels.len() == 1 && !tags.iter().any(|tag| tag.holds(least));
    let mut offset = if counts_from_one || is_still { -i64::from(least) } else { 0 };
    let is_unbroken = least == 0 && most as usize == labels.len() - 1;
    if is_unbroken && tags.iter().any(|tag| tag.from > most) {
        // One tag was exported, and its frames were counted from 0.
        let mut fitting = tags.iter().filter(|tag| tag.length() == labels.len());
        let (Some(only), None) = (fitting.next(), fitting.next()) else {
            return Err(Error::new(
                "the sheet has only some of the frames that its tags count, and their names do \
                 not say which; export all frames, or put {tag} into Item Filename",
            ));
        };
        offset = only.from.into();
    }
    for (frame, number) in data.frames.iter_mut().zip(numbers()) {
        frame.number = (i64::from(number) + offset) as u32;
    }
    let tracks = Track::all(data, labels, true);
    let owners = owners(tags, &tracks).unwrap_or_else(|| {
        data.problem = Some(Error::new(
            "the sheet holds several documents, and does not say whose each tag is; put {title} \
             into Item Tag, or export each on its own",
        ));
        vec![Some(tracks[0].title); tags.len()]
    });
    add_tags(data, tags, &tracks, &owners)
}

/// The frames of one layer of one document.
struct Track<'l> {
    title: &'l str,
    name: &'l str,
    /// Each frame's number and place, by rising number.
    frames: Vec<(u32, usize)>,
}

impl<'l> Track<'l> {
    fn all(data: &SheetData, labels: &'l [Label], has_titles: bool) -> Vec<Self> {
        let track = |group: Vec<usize>| {
            let name = &*labels[group[0]].track;
            let mut frames: Vec<_> =
                group.iter().map(|it| (data.frames[*it].number, *it)).collect();
            stable_by_key(&mut frames, |frame| frame.0);
            frames.dedup_by_key(|frame| frame.0);
            Self { title: if has_titles { Self::split(name).0 } else { "" }, name, frames }
        };
        group_by(labels, |it| &it.track).into_iter().map(track).collect()
    }

    /// The title and the layer in `hero (body)`.
    fn split(name: &str) -> (&str, &str) {
        name.strip_suffix(')').and_then(|it| it.split_once(" (")).unwrap_or((name, ""))
    }

    fn path(name: &str) -> String {
        match Self::split(name) {
            (title, "") => title.trim_matches(|it: char| !it.is_alphanumeric()).into(),
            (title, layer) => format!("{title}/{layer}"),
        }
    }
}

/// The title of each tag's document, if there are several. A file lists them document by document.
fn owners<'l>(tags: &[ListedTag], tracks: &[Track<'l>]) -> Option<Vec<Option<&'l str>>> {
    let mut titles: Vec<_> = tracks.iter().map(|it| (it.title, it.frames.len() > 1)).collect();
    titles.dedup_by_key(|it| it.0);
    if titles.len() == 1 {
        return Some(vec![None; tags.len()]);
    }
    let mut by_title = BTreeMap::new();
    by_title.extend(titles.iter().enumerate().map(|(index, it)| (it.0, index)));
    let named = |tag: &ListedTag| Some(Some(titles[find_word(tag.name, &by_title)?.0].0));
    if let Some(owners) = tags.iter().map(named).collect() {
        return Some(owners);
    }
    // Within a document they are sorted by their start, and the longer comes first.
    let runs = || tags.chunk_by(|a, b| (a.from, b.to) < (b.from, a.to));
    if runs().count() != titles.len() {
        titles.retain(|(_, is_animated)| *is_animated);
    }
    let owners = runs().zip(&titles).flat_map(|(run, title)| run.iter().map(|_| Some(title.0)));
    (runs().count() == titles.len()).then(|| owners.collect())
}

/// A tag plays the first track that has any of its frames. One that no track has is left out.
fn add_tags(
    data: &mut SheetData,
    tags: &[ListedTag],
    tracks: &[Track],
    owners: &[Option<&str>],
) -> Result<(), Error> {
    let has_titles = tracks.iter().any(|track| track.title != tracks[0].title);
    let path = |track: &Track| match Track::split(track.name).1 {
        layer if !has_titles && !layer.is_empty() => layer.into(),
        _ => Track::path(track.name),
    };
    data.count_steps(tags.len().saturating_mul(tracks.len()) / 16)?;
    for (tag, owner) in tags.iter().zip(owners) {
        let mut is_first = true;
        for track in tracks.iter().filter(|track| owner.is_none_or(|it| it == track.title)) {
            let rest = &track.frames[track.frames.partition_point(|it| it.0 < tag.from)..];
            let places: Vec<_> =
                rest.iter().take_while(|it| it.0 <= tag.to).map(|it| it.1).collect();
            if places.is_empty() {
                continue;
            }
            let mut make = |name: &str| {
                data.tag(name, places.clone(), tag.playback).map_err(|it| tag.place(it))
            };
            let first = core::mem::take(&mut is_first).then(|| make(tag.name)).transpose()?;
            let own = (tracks.len() > 1).then(|| make(&format!("{}/{}", path(track), tag.name)));
            data.tags.extend(first);
            data.tracks.extend(own.transpose()?);
        }
    }
    for track in tracks.iter().filter(|track| tracks.len() > 1 && track.frames.len() > 1) {
        let places = track.frames.iter().map(|frame| frame.1).collect();
        let whole = data.tag(&path(track), places, Playback::default())?;
        data.tracks.push(whole);
    }
    Ok(())
}
