echo "ANSWER: $(cat locks/warehouse.owner)"
