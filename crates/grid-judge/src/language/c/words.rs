//! What the judge says about C and C++.

use crate::support::words::{Text, sentences};

sentences! { Text:
    gnu_extension(name) {
        "`{name}` looks like an extension of GCC, with which Baekjoon built C++. This compiler uses \
         libc++ and lacks it. To judge this code as it is, install GCC and name its g++ in `CXX`.",
        "`{name}`: 백준이 C++ 컴파일에 쓰던 GCC의 확장 기능으로 보입니다. libc++를 쓰는 이 컴파일러에는 \
         없는 기능입니다. 코드를 그대로 채점하려면 GCC를 설치하고 `CXX`에 그 g++를 지정하세요."
    }
}
