//! Stores a list of numbers as its lowest bytes, then its next bytes, and so on. That compresses
//! better than the numbers one by one, and millions are read in a few milliseconds.

use serde::{Deserialize, Deserializer, Serializer, de};
use serde_bytes::ByteBuf;

pub fn serialize<S: Serializer>(numbers: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    let all_bits = numbers.iter().fold(1, |bits, number| bits | number);
    let plane =
        |byte| numbers.iter().map(|number| (number >> (8 * byte)) as u8).collect::<Vec<_>>();
    serializer.collect_seq((0..=all_bits.ilog2() / 8).map(|byte| ByteBuf::from(plane(byte))))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let planes = Vec::<ByteBuf>::deserialize(deserializer)?;
    let mut numbers = vec![0; planes.first().map_or(0, |plane| plane.len())];
    if planes.iter().any(|plane| plane.len() != numbers.len()) {
        return Err(de::Error::custom("the bytes of a list of numbers differ in length"));
    }
    for plane in planes.iter().rev() {
        for (number, &byte) in numbers.iter_mut().zip(plane.iter()) {
            *number = *number << 8 | u32::from(byte);
        }
    }
    Ok(numbers)
}
