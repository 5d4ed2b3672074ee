//! From the bytes of a file to a tree, JSON or XML.

use super::node::Node;
use alloc::borrow::Cow;
use core::marker::PhantomData;
use miniflow_base::{
    Error,
    json::{self, Tree},
};

/// Parses a file and gives `interpret` its root, which must be a `kind` of thing unless that is
/// empty. The content tells the format: people rename files. Errors get the file's path.
pub(in crate::level) fn with_root<T>(
    path: &str,
    bytes: &[u8],
    kind: &str,
    interpret: impl FnOnce(Node<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let parsed = || {
        let text = text_of(bytes)?;
        let document = Document::parse(&text)?;
        let root = document.root();
        check_kind(root, kind)?;
        interpret(root)
    };
    parsed().map_err(|error| error.in_file(path))
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    json::decode(bytes).or_else(|error| decode_windows_1252(bytes).map(Into::into).ok_or(error))
}

enum Document<'a> {
    Json(Tree, PhantomData<&'a str>),
    #[cfg(feature = "tiled-formats")]
    Xml(super::xml::Document<'a>),
}

impl<'a> Document<'a> {
    fn parse(text: &'a str) -> Result<Self, Error> {
        match text.trim_start().chars().next() {
            None => Err(Error::new("the file is empty")),
            #[cfg(feature = "tiled-formats")]
            Some('<') => super::xml::Document::parse(text).map(Self::Xml),
            #[cfg(not(feature = "tiled-formats"))]
            Some('<') => Err(super::needs_feature("XML")),
            Some(_) => Ok(Self::Json(Tree::parse(text)?, PhantomData)),
        }
    }

    fn root(&self) -> Node<'_> {
        match self {
            Self::Json(tree, _) => Node::Json(tree),
            #[cfg(feature = "tiled-formats")]
            Self::Xml(document) => Node::Xml(document.root()),
        }
    }
}

fn check_kind(root: Node<'_>, wanted: &str) -> Result<(), Error> {
    match (root, root.kind()) {
        _ if wanted.is_empty() => Ok(()),
        (Node::Json(Tree::Record(_)), "") => Ok(()),
        (_, "") => Err(Error::new(format_args!("this is not a Tiled {wanted}"))),
        (_, found) if found.eq_ignore_ascii_case(wanted) => Ok(()),
        (_, found) => Err(Error::new(format_args!(
            "this is not a Tiled {wanted}: its kind is \"{found:.32}\""
        ))),
    }
}

/// The text of an XML file that declares itself Latin-1 or Windows-1252, which extends that.
fn decode_windows_1252(bytes: &[u8]) -> Option<alloc::string::String> {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
    let declaration = str::from_utf8(declaration).ok()?.to_ascii_lowercase();
    let names = ["iso-8859-1", "latin1", "latin-1", "windows-1252", "cp1252"];
    declaration.split(['"', '\'']).find(|word| names.contains(word))?;
    let letter = |byte: &u8| {
        let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
        special.unwrap_or(char::from(*byte))
    };
    Some(bytes.iter().map(letter).collect())
}
