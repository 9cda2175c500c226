//! Checks counts against known answers, and checks what is refused.

use std::ops::Range;

use road_count::{City, CityError, Crossing, Method, Modulus, Options, Remedy};
use rstest::rstest;

const SIDE: usize = City::MAX_SIDE;

#[rstest]
#[case("6 6/2/0 0 0 1/6 6 5 6", 252)]
#[case("1 1/0", 2)]
#[case("35 31/0", 6_406_484_391_866_534_976)]
#[case("2 2/3/0 0 1 0/1 2 2 2/1 1 2 1", 0)]
#[case("100 100/2/100 99 100 100/99 100 100 100", 0)]
#[case("1 1/2/0 1 1 1/1 0 1 1", 0)]
#[case("1 1/2/0 0 1 0/0 0 1 0", 1)]
#[case("2 1/2/0 0 0 1/1 0 1 1", 1)]
#[case("0 0/0", 1)]
#[case("0 1000000/0", 1)]
#[case("1000000 1/1/5 0 5 1", 1_000_000)]
fn every_method_gives_the_known_answer(
    #[case] input: &str,
    #[case] expected: u64,
    #[values(Method::Auto, Method::Dp)] method: Method,
) {
    let (city, options) =
        (input.replace('/', "\n").parse::<City>().unwrap(), Options::new().method(method));
    assert_eq!(city.count_with(&options).unwrap(), expected);
    for modulus in [1, 2, 1000, u64::MAX / 2] {
        assert_eq!(
            city.count_mod_with(Modulus::new(modulus).unwrap(), &options),
            Ok(expected % modulus)
        );
    }
}

/// Roads along the main diagonal, so that every pair of them is on one route.
fn staircase(side: usize, closed: usize) -> City {
    let starts = (0..closed).map(|index| index * (side / closed));
    City::new(side, side, starts.map(|x| (Crossing::new(x, x), Crossing::new(x + 1, x)))).unwrap()
}

#[test]
fn the_largest_city_agrees_with_lucas_theorem() {
    // For the prime p = 1,999,993 the digits are (1, 7) and (0, 1,000,000), and C(7, 1,000,000) =
    // 0.
    let city = City::new(1_000_000, 1_000_000, []).unwrap();
    assert_eq!(city.count_mod(Modulus::new(1_999_993).unwrap()), Ok(0));
    // For p = 999,983 the digits are (2, 34) and (1, 17): C(2, 1) · C(34, 17).
    assert_eq!(city.count_mod(Modulus::new(999_983).unwrap()), Ok(2 * 2_333_606_220 % 999_983));
}

#[rstest]
#[case(staircase(100_000, 5), Method::Dp, Remedy::Auto)]
#[case(staircase(1_000_000, 5000), Method::Auto, Remedy::Modulus)]
#[case(staircase(1_000_000, 500_000), Method::Auto, Remedy::SmallerProblem)]
fn costly_work_is_refused_before_it_starts(
    #[case] city: City,
    #[case] method: Method,
    #[case] remedy: Remedy,
) {
    let report = |_| panic!("no work should be done");
    let refusal = city.count_with(&Options::new().method(method).progress(&report)).unwrap_err();
    assert_eq!(refusal.remedy(), remedy);
}

/// Scattered roads, far more than an exact count in the largest city could afford.
fn scattered(rows: Range<usize>) -> impl Iterator<Item = (Crossing, Crossing)> {
    let start = move |index: usize| (rows.start + index * 7919 % rows.len(), 100 + index * 97);
    (0..10_000).map(start).map(|(x, y)| (Crossing::new(x, y), Crossing::new(x, y + 1)))
}

#[rstest]
#[case::the_start([(0, 0), (0, 1), (1, 0)])]
#[case::the_goal([(SIDE, SIDE), (SIDE, SIDE - 1), (SIDE - 1, SIDE)])]
fn a_fenced_in_corner_gives_zero_for_little_work(#[case] crossings: [(usize, usize); 3]) {
    let [corner, one, other] = crossings.map(|(x, y)| Crossing::new(x, y));
    let city = City::new(SIDE, SIDE, scattered(0..SIDE).chain([(corner, one), (corner, other)]));
    assert_eq!(city.unwrap().count_with(&Options::new().work_limit(10_000)).unwrap(), 0);
}

#[test]
fn closed_roads_that_no_route_reaches_cost_no_work() {
    // Every route keeps to y = 0 until x = 20, and then has only to choose where it goes to x = 21.
    let fence = (0..20).map(|x| (Crossing::new(x, 0), Crossing::new(x, 1)));
    let city = City::new(21, SIDE, scattered(0..20).chain(fence)).unwrap();
    let count = city.count_with(&Options::new().work_limit(100_000));
    assert_eq!(count.unwrap(), SIDE as u64 + 1);
}

#[test]
fn a_thin_city_modulo_a_number_costs_no_more_work_than_its_exact_count() {
    let closed = (1..20).map(|y| (Crossing::new(50_000 * y, y), Crossing::new(50_000 * y, y + 1)));
    let (city, modulus) = (City::new(SIDE, 200, closed).unwrap(), Modulus::new(720_720).unwrap());
    let options = Options::new().work_limit(1_000_000);
    let exact = city.count_with(&options).unwrap();
    assert_eq!(city.count_mod_with(modulus, &options), Ok(exact.remainder(modulus)));
}

#[test]
fn a_count_of_many_digits_agrees_with_the_count_modulo_a_prime() {
    // The exact count uses long products and long printing. The other uses a table of factorials,
    // since the exact count would pass its bound on work.
    let (city, prime) = (staircase(300_000, 4), 1_000_000_007);
    let digits = city.count().unwrap().to_string();
    let remainder =
        digits.bytes().fold(0, |rest, digit| (10 * rest + u64::from(digit - b'0')) % prime);
    let options = Options::new().work_limit(13_000_000);
    assert!(city.count_with(&options).is_err());
    assert_eq!(city.count_mod_with(Modulus::new(prime).unwrap(), &options), Ok(remainder));
}

#[test]
fn only_a_valid_city_is_built() {
    let (origin, far) = (Crossing::new(0, 0), Crossing::new(usize::MAX, usize::MAX));
    assert_eq!(City::new(1_000_001, 1, []), Err(CityError::TooLarge));
    assert_eq!(City::new(1, 1, [(origin, origin)]), Err(CityError::NotARoad(origin, origin)));
    assert!(
        matches!(City::new(1, 1, [(origin, far)]), Err(CityError::Outside { end, .. }) if end == far)
    );
    assert_eq!(
        City::new(1, 1, std::iter::repeat((origin, Crossing::new(0, 1)))),
        Err(CityError::TooManyRoads)
    );
}

#[rstest]
#[case("33 33\n0\n", true)]
#[case("34 33\n0\n", false)]
#[case("0 3\n0\n", false)]
#[case("101 1\n0\n", false)]
#[case("1 1\n2\n0 0 0 1\n0 1 0 0\n", true)]
#[case("1 1 0\n", false)]
fn strict_reading_holds_the_judges_promises(#[case] input: &str, #[case] is_legal: bool) {
    assert_eq!(City::read_strict(input.as_bytes()).is_ok(), is_legal);
}
