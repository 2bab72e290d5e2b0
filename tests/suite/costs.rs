//! Easy requests stay cheap at any size.
