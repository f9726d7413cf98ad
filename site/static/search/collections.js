// The small data structures that Python has built in.
"use strict";

const aslCollections = (() => {
  /**
   * Make a function remember its results, up to so many. Then it forgets them all, and starts anew.
   * While a query is typed, most of its words are the same from one key to the next.
   * @template Key, Value
   * @param {number} maxSize
   * @param {(key: Key) => Value} compute
   * @returns {(key: Key) => Value}
   */
  function cached(maxSize, compute) {
    /** @type {Map<Key, Value>} */
    const values = new Map();
    return (key) => {
      let value = values.get(key);
      if (value === undefined) {
        if (values.size >= maxSize) values.clear();
        value = compute(key);
        values.set(key, value);
      }
      return value;
    };
  }

  /**
   * Add a value to the list that a map has under a key.
   * @template Key, Value
   * @param {Map<Key, Value[]>} lists
   * @param {Key} key
   * @param {Value} value
   */
  function append(lists, key, value) {
    const list = lists.get(key);
    if (list) list.push(value);
    else lists.set(key, [value]);
  }

  /**
   * Add to the number that a map has under a key.
   * @template Key
   * @param {Map<Key, number>} totals
   * @param {Key} key
   * @param {number} amount
   */
  function addTo(totals, key, amount) {
    totals.set(key, (totals.get(key) ?? 0) + amount);
  }

  /**
   * Raise the number that a map has under a key, if a new one is higher.
   * @template Key
   * @param {Map<Key, number>} highest
   * @param {Key} key
   * @param {number} value
   */
  function keepHighest(highest, key, value) {
    highest.set(key, Math.max(value, highest.get(key) ?? 0));
  }

  /**
   * How many items of a sorted list are less than a value: `countBelow([2, 4, 6], 5)` is 2.
   * @template {number | string} Item
   * @param {ArrayLike<Item>} sorted
   * @param {Item} value
   */
  function countBelow(sorted, value) {
    let low = 0;
    let high = sorted.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * @template Item
   * @param {Iterable<Item>} some
   * @param {Set<Item>} all
   */
  function isSubset(some, all) {
    return [...some].every((item) => all.has(item));
  }

  return { cached, append, addTo, keepHighest, countBelow, isSubset };
})();
