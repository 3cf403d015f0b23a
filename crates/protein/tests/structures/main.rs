//! Structures, their labels and contact lists, through the public interface.

mod contact_lists;
mod damage;
mod labels;
mod mmcif;
mod oracles;
mod pdb;
mod support;
mod tying;
mod wild;
