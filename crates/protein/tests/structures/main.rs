//! Structures, their labels and contact lists, through the public interface.

mod oracles;
mod support;
