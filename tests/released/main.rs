//! What the first release promised. The files under `data/` were written by its binary and the program in
//! `library/` was compiled against its libraries. Neither may be changed to make a test pass.

mod analyse;
mod library;
