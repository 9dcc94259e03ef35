//! From the parser's properties to a map's.

use crate::color::Color;
use crate::map::properties::{Properties, Property};

impl Properties {
    pub(super) fn parsed(parsed: &tiled::Properties) -> Self {
        let own = parsed.iter().map(|(name, value)| (name.clone(), Property::parsed(value)));
        Self::new(own)
    }
}

impl Property {
    fn parsed(parsed: &tiled::PropertyValue) -> Self {
        use tiled::PropertyValue as Parsed;
        match parsed {
            Parsed::BoolValue(value) => Self::Bool(*value),
            Parsed::IntValue(value) => Self::Int(*value),
            Parsed::FloatValue(value) => Self::Float(*value),
            Parsed::StringValue(value) => Self::String(value.clone()),
            Parsed::ColorValue(value) => Self::Color(color(*value)),
            Parsed::FileValue(path) => Self::File(path.clone()),
            Parsed::ObjectValue(id) => Self::Object(*id),
            Parsed::ListValue(items) => Self::List(items.iter().map(Self::parsed).collect()),
            Parsed::ClassValue { property_type, properties } => {
                Self::Class { name: property_type.clone(), members: Properties::parsed(properties) }
            }
        }
    }
}

pub(super) fn color(parsed: tiled::Color) -> Color {
    Color::rgba(parsed.red, parsed.green, parsed.blue, parsed.alpha)
}
