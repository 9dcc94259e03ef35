//! From XML to a document.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::tree::{Builder, Document, Kind, cut_short};
use crate::error::{Error, Result};

/// The parser compares each attribute of an element with all before it.
const MAX_ATTRIBUTES: usize = 256;

pub(super) fn parse(source: &str) -> Result<Document> {
    let mut builder = Builder::new(source);
    let outcome = read(&mut builder);
    builder.finish(outcome)
}

fn read(builder: &mut Builder) -> Result {
    let mut reader = Reader::from_str(builder.rest);
    reader.expand_empty_elements(true);
    // The text so far of each open element.
    let mut texts: Vec<String> = Vec::new();
    while !builder.is_whole() {
        let event = reader.read_event();
        builder.advance(builder.rest.len() - reader.get_ref().len());
        match (event, texts.last_mut()) {
            (Ok(Event::Eof) | Err(quick_xml::Error::UnexpectedEof(_)), _) => return Err(cut_short()),
            (Err(_), _) if builder.rest.is_empty() => return Err(cut_short()),
            (Err(error), _) => return Err(damaged(error)),
            (Ok(Event::Start(start)), _) => {
                open(builder, &start).map_err(|error| if builder.rest.is_empty() { cut_short() } else { error })?;
                texts.push(String::new());
            }
            (Ok(Event::End(_)), _) => builder.close(&texts.pop().unwrap_or_default()),
            (Ok(Event::Text(more)), Some(text)) => text.push_str(&more.unescape().map_err(damaged)?),
            (Ok(Event::CData(more)), Some(text)) => text.push_str(str::from_utf8(&more)?),
            _ => {}
        }
    }
    Ok(())
}

fn open(builder: &mut Builder, start: &BytesStart) -> Result {
    builder.open(Kind::Element, str::from_utf8(start.name().into_inner())?)?;
    for (count, attribute) in start.attributes().enumerate() {
        if count == MAX_ATTRIBUTES {
            return Err(Error::new(format!("an element has more than the limit of {MAX_ATTRIBUTES} attributes")));
        }
        let attribute = attribute.map_err(damaged)?;
        let value = attribute.unescape_value().map_err(damaged)?;
        builder.add(Kind::Attribute, str::from_utf8(attribute.key.into_inner())?, &value)?;
    }
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the XML is damaged: {cause}"))
}
