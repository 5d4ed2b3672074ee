use super::{Field, Node, Reader, read_file};
use crate::files::{Files, image_size, not_an_image, resolve_path};
use crate::level::{Image, Referrer, limits};
use alloc::{format, sync::Arc};
use miniflow_base::Error;

impl<F: Files> Reader<'_, F> {
    /// The index of the image of a tileset, tile or layer, if it has one.
    pub(super) fn image(&mut self, owner: Node<'_>) -> Result<Option<usize>, Error> {
        let (node, [source, width, height, key]) = match owner.child("image") {
            None => return Ok(None),
            Some(Node::Json(_)) => {
                (owner, ["image", "imagewidth", "imageheight", "transparentcolor"])
            }
            #[cfg(feature = "tiled-formats")]
            Some(element) => (element, ["source", "width", "height", "trans"]),
        };
        let source = node.text(source)?;
        let data_url = source.strip_prefix("data:").and_then(|url| url.split_once(";base64,"));
        let data = node.child("data").filter(|_| source.is_empty()).map(Node::inner_text);
        let embedded = data_url.map(|(_, text)| text).or(data).map(decode).transpose()?;
        let path = match embedded {
            Some(_) => format!("{}#{}", self.file(), self.images.len()),
            None if source.trim().is_empty() => return Ok(None),
            None => resolve_path(self.file(), &source),
        };
        let color_key = node.get(key, Field::color)?.map(|color| [color.r, color.g, color.b]);
        if let Some(index) = self.image_indices.get(&(path.clone(), color_key)) {
            return Ok(Some(*index));
        }
        let real_size =
            embedded.as_deref().map_or_else(|| self.files.image_size(&path), image_size);
        let size = match real_size {
            Some(size) => size,
            None => [node.count(width, u32::MAX)?, node.count(height, u32::MAX)?],
        };
        if size.iter().any(|side| *side > limits::IMAGE_SIDE) {
            let ([width, height], limit) = (size, limits::IMAGE_SIDE);
            return Err(Error::new(format_args!(
                "{path} is {width} × {height} pixels, over the limit of {limit} a side"
            )));
        }
        self.image_indices.insert((path.clone(), color_key), self.images.len());
        let named_in = Referrer(Some(self.file().into()));
        self.images.push(Image { path, embedded, color_key, size, named_in });
        Ok(Some(self.images.len() - 1))
    }

    /// The size of an image that tiles are cut from, which must be known.
    pub(super) fn sheet_size(&self, image: usize) -> Result<[u32; 2], Error> {
        let Image { path, size, embedded, .. } = &self.images[image];
        if !size.contains(&0) {
            return Ok(*size);
        } else if embedded.is_none() {
            read_file(self.files, path)?;
        }
        Err(Error::new(format_args!("cannot read the image {path}: {}", not_an_image(path))))
    }
}

#[cfg(feature = "tiled-formats")]
fn decode(base64: &str) -> Result<Arc<[u8]>, Error> {
    Ok(super::packed::base64(base64).map_err(|error| error.at("image"))?.into())
}

#[cfg(not(feature = "tiled-formats"))]
fn decode(_: &str) -> Result<Arc<[u8]>, Error> {
    Err(super::needs_feature("an image inside a map"))
}
