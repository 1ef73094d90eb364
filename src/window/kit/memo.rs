//! Keeping the result of slow work from one frame to the next.

pub(in crate::window) struct Memo<Key, Value> {
    kept: Option<(Key, Value)>,
}

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self { kept: None }
    }
}

impl<Key: PartialEq, Value> Memo<Key, Value> {
    /// Calls `work` only if `key` is not that of the last call.
    pub(in crate::window) fn get(&mut self, key: Key, work: impl FnOnce() -> Value) -> &Value {
        self.kept.take_if(|(kept_key, _)| *kept_key != key);
        &self.kept.get_or_insert_with(|| (key, work())).1
    }
}
