title: "Walls side by side"
