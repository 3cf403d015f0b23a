//! Evidence at a byte a value.

use bytemuck::{Pod, Zeroable};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

use crate::PairMap;

/// A number between -16 and 16 in steps of 1/8, or unknown.
///
/// Training keeps its evidence so, and prediction rounds the same way, so that rules meet the
/// values that they were learnt on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Level(i8);

impl Level {
    /// What NaN becomes.
    pub const UNKNOWN: Self = Self(i8::MIN);
    const STEPS: f32 = 8.0;

    /// The nearest level.
    #[inline]
    pub fn of(value: f32) -> Self {
        let steps = (value * Self::STEPS).clamp(-127.0, 127.0);
        if value.is_nan() { Self::UNKNOWN } else { Self((steps + 0.5f32.copysign(steps)) as i8) }
    }

    /// NaN if it is unknown.
    #[inline]
    pub fn value(self) -> f32 {
        if self == Self::UNKNOWN { f32::NAN } else { f32::from(self.0) / Self::STEPS }
    }
}

impl Serialize for PairMap<Level> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.length(), Bytes::new(bytemuck::cast_slice(self.values()))).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PairMap<Level> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (length, bytes) = <(u16, ByteBuf)>::deserialize(deserializer)?;
        Self::from_values(length.into(), bytemuck::cast_slice(&bytes).to_vec())
            .ok_or_else(|| D::Error::custom("a map does not have a value for each pair"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_rounded_and_clamped_and_only_nan_is_unknown() {
        let kept = [0.06, 0.07, -1.3, 99.0, f32::NEG_INFINITY].map(|v| Level::of(v).value());
        assert_eq!(kept, [0.0, 0.125, -1.25, 15.875, -15.875]);
        assert!(Level::of(f32::NAN).value().is_nan());
    }
}
