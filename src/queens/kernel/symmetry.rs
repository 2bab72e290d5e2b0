//! Counting one arrangement for all its images under the eight symmetries of the square.

/// The number of distinct `images` if the first is the least of them, and so stands for them all.
pub(super) fn orbit_size<T: Ord>(images: &[T; 8]) -> Option<u128> {
    let own = &images[0];
    let fixing = || images.iter().filter(|&image| image == own).count();
    images.iter().all(|image| own <= image).then(|| (8 / fixing()) as u128)
}
