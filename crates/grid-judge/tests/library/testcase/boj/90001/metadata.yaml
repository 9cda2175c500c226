title: "구간의 합"
externalLink: "https://example.com/90001"
timeLimitMs: 1000
memoryLimitMb: 128
laterKey: 1
