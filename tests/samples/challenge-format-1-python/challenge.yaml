title: Add up orders
difficulty: easy
