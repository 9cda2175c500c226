title: Numbered pairs with an odd sum
