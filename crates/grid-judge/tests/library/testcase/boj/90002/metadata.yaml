title: "가장 바쁜 정점"
