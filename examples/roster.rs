//! Staffs a ward for a week, with multiplicities for the head counts and colours for the choices that
//! must agree.

use lazycomb::{Cover, CoverError};

const NURSES: [char; 5] = ['A', 'B', 'C', 'D', 'E'];
const DAYS: usize = 7;
const SATURDAY: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shift {
    Day,
    Night,
}

#[derive(PartialEq, Eq, Hash)]
enum Rule {
    /// Two nurses by day, and one by night.
    Staff(usize, Shift),
    /// Four or five shifts each, of which one or two are nights.
    Load(char),
    Nights(char),
    /// One shift a day, and no day shift straight after a night.
    Once(char, usize),
    Rest(char, usize),
    /// Who works on both days of the weekend has the same shift on both.
    Weekend(char),
}

fn ward() -> Result<Cover<Rule, (usize, usize, Shift)>, CoverError> {
    let mut ward = Cover::new();
    ward.between(2, (0..DAYS).map(|day| Rule::Staff(day, Shift::Day)))?;
    ward.exactly_once((0..DAYS).map(|day| Rule::Staff(day, Shift::Night)))?;
    for (row, nurse) in NURSES.into_iter().enumerate() {
        ward.between(4..=5, [Rule::Load(nurse)])?;
        ward.between(1..=2, [Rule::Nights(nurse)])?;
        ward.at_most_once((0..DAYS).map(|day| Rule::Once(nurse, day)))?;
        ward.at_most_once((0..=DAYS).map(|morning| Rule::Rest(nurse, morning)))?;
        ward.at_most_once([Rule::Weekend(nurse)])?;
        for (day, shift) in (0..DAYS).flat_map(|day| [(day, Shift::Day), (day, Shift::Night)]) {
            let mut rules =
                vec![Rule::Staff(day, shift), Rule::Load(nurse), Rule::Once(nurse, day)];
            match shift {
                Shift::Day => rules.push(Rule::Rest(nurse, day)),
                Shift::Night => rules.extend([Rule::Rest(nurse, day + 1), Rule::Nights(nurse)]),
            }
            let weekend = (day >= SATURDAY).then_some((Rule::Weekend(nurse), shift as u32));
            ward.colored_option((row, day, shift), rules, weekend)?;
        }
    }
    Ok(ward)
}

fn main() -> Result<(), CoverError> {
    let ward = ward()?;
    // Nurse A has asked for Monday night.
    let wish = ward.labels().iter().position(|&label| label == (0, 0, Shift::Night));
    let roster = ward.solutions().given(wish).next().expect("the ward can be staffed");

    let mut rows = [['.'; DAYS]; NURSES.len()];
    for (row, day, shift) in roster {
        rows[row][day] = if shift == Shift::Day { 'd' } else { 'n' };
    }
    println!("  MTWTFSS");
    for (nurse, week) in NURSES.iter().zip(rows.map(String::from_iter)) {
        println!("{nurse} {week}");
        assert!((4..=5).contains(&week.matches(['d', 'n']).count()));
        assert!((1..=2).contains(&week.matches('n').count()));
        assert!(!week.contains("nd") && !week.ends_with("dn"));
    }
    let staff = |day: usize, shift| rows.iter().filter(|week| week[day] == shift).count();
    assert!((0..DAYS).all(|day| staff(day, 'd') == 2 && staff(day, 'n') == 1));
    assert_eq!(rows[0][0], 'n');
    Ok(())
}

#[test]
fn gives_the_known_answer() {
    main().unwrap();
}
