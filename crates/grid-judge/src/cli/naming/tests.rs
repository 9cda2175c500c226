use rstest::rstest;

use super::*;

struct Few;

const TITLES: &[(&[u32], &str)] = &[
    (&[1014], "컨닝"),
    (&[1520], "내리막 길"),
    (&[1697], "숨바꼭질"),
    (&[13549], "숨바꼭질 3"),
    (&[1746], "우유 배달"),
    (&[1764], "듣보잡"),
    (&[2178], "미로 탐색"),
    (&[2206], "벽 부수고 이동하기"),
    (&[4179], "불!"),
    (&[5427], "불"),
    (&[7569, 7576], "토마토"),
    (&[10828], "스택"),
    (&[12100], "2048 (Easy)"),
    (&[15998], "카카오머니"),
    (&[17069], "파이프 옮기기 2"),
];

impl Titles for Few {
    fn title_of(&self, number: u32) -> Option<String> {
        TITLES
            .iter()
            .find(|(numbers, _)| numbers.contains(&number))
            .map(|(_, title)| title.to_string())
    }

    fn with_title(&self, wanted: &str) -> &[u32] {
        if wanted == "불" {
            return &[4179, 5427];
        }
        TITLES
            .iter()
            .find(|(_, title)| letters(title) == wanted)
            .map_or(&[], |(numbers, _)| numbers)
    }
}

fn number(path: &str, folders: usize) -> Option<u32> {
    match in_path(Path::new(path), folders, &Few) {
        Named::Number { number, .. } => Some(number),
        _ => None,
    }
}

#[rstest]
#[case("/a/1600.py", 1600)]
#[case("/a/01600.py", 1600)]
#[case("/a/010828_스택.py", 10828)]
#[case("/a/001600_원숭이.py", 1600)]
#[case("/a/BOJ_1600_말이되고픈원숭이.cpp", 1600)]
#[case("/P_17070/이름_P_17070.java", 17070)]
#[case("/20231025/b_17070_파이프옮기기1/app.js", 17070)]
#[case("/백준/Gold/말이\u{2005}되고픈\u{2005}원숭이.py", 1600)]
#[case("/16주차_말이되고픈원숭이.py", 1600)]
#[case("/말이 되고픈 원숭이/Main.java", 1600)]
#[case("/1600/도로의_개수.py", 1577)]
#[case("/1600/../1577/a.py", 1577)]
#[case("/1577/1600/../a.py", 1577)]
#[case("/a/파이프 옮기기.py", 17070)]
#[case("/a/파이프 옮기기 2.py", 17069)]
#[case("/a/파이프옮기기_230215.py", 17070)]
#[case("/a/17069_파이프옮기기.py", 17069)]
#[case("/a/baekjoon_2206.py", 2206)]
#[case("/a/BaekOJ2206.java", 2206)]
#[case("/a/Main_골드4_2206_홍길동.java", 2206)]
#[case("/백준/Gold/7576.\u{2005}토마토/토마토.py", 7576)]
#[case("/백준/Gold/12100.\u{2005}2048\u{2005}（Easy）/2048\u{2005}（Easy）.py", 12100)]
#[case("/1500-1600/1520.py", 1520)]
#[case("/1600/2178.py", 2178)]
#[case("/2178. 미로 탐색/kim1122.py", 2178)]
#[case("/2644/kim1122.java", 2644)]
#[case("/2644/kim1122/Main.java", 2644)]
#[case("/2644/Main2178.java", 2178)]
#[case("/2000/kim2178.java", 2178)]
#[case("/week1/kim2178.java", 2178)]
#[case("/boj/S_12945.java", 12945)]
#[case("/a/불!(실패).py", 4179)]
#[case("/a/듣보잡 (시간 초과).py", 1764)]
#[case("/2178. 미로 탐색/BOJ_1014.py", 1014)]
#[case("/2023_10/1014/BOJ_2178.java", 2178)]
#[case("/2023_10/1014/미로탐색.java", 2178)]
#[case("/boj/1014/Main.java", 1014)]
#[case("/a/BOJ_2206_1014.py", 2206)]
#[case("/a/BOJ_12100_2048.py", 12100)]
#[case("/a/BOJ_1746_듣보잡.java", 1764)]
#[case("/a/BOJ_13549_숨바꼭질.java", 13549)]
#[case("/a/BOJ_2493_스택.java", 2493)]
#[case("/a/15998_카카오머니.py", 15998)]
#[case("/a/숨바꼭질3.py", 13549)]
#[case("/a/홍길동_미로탐색.py", 2178)]
#[case("/SWEA/BOJ_2206.java", 2206)]
#[case("/boj/Solution2206.java", 2206)]
fn a_path_names_its_problem(#[case] path: &str, #[case] expected: u32) {
    for spelling in [path.to_owned(), path.nfd().collect()] {
        assert_eq!(number(&spelling, usize::MAX), Some(expected));
    }
}

#[rstest]
fn a_path_names_none(
    #[values(
        "/20170701/160012.py",
        "/1600/17070_17069.py",
        "/2023_10/1014/Main.java",
        "/0823/a.py",
        "/031523/a.py",
        "/231031/a.py",
        "/2023/week1/a.py",
        "/a/2023-10-14.py",
        "/1500-1600/a.py",
        "/1000번대/a.py",
        "/SWEA/1949/Main.java",
        "/Programmers/12912.py",
        "/프로그래머스/12912/a.py",
        "/LeetCode/1600-throne.py",
        "/codeforces/1600/A.py",
        "/정올/1681.java",
        "/KAKAO 2019/a.py",
        "/a/Solution1949.java",
        "/boj/SWEA_1949.java",
        "/a/S_12945.java",
        "/a/Lv2_12945.py",
        "/a/불(실패).py",
        "/a/스택(복습).py",
        "/a/스택.py",
        "/a/토마토.py",
        "/a/숨바꼭질7.py",
        "/미로 탐색/a.py",
        "/a/오늘은미로탐색을공부했다.py",
        "/a/BOJ_9999_미로탐색.py"
    )]
    path: &str,
) {
    assert_eq!(number(path, usize::MAX), None);
}

#[test]
fn only_so_many_folders_count() {
    assert_eq!([1, 2].map(|folders| number("/1600/study/a.py", folders)), [None, Some(1600)]);
}

#[test]
fn a_folder_beside_other_days_is_a_day() {
    let study = tempfile::tempdir().unwrap();
    let path = study.path().join("1014/a.py");
    assert_eq!(in_path(&path, 1, &Few), Named::Number { number: 1014, is_guess: true });
    std::fs::create_dir(study.path().join("0930")).unwrap();
    assert_eq!(in_path(&path, 1, &Few), Named::Nothing);
}
