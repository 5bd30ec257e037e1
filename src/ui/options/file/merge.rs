//! Putting one window's changes on top of the preferences that another has saved meanwhile.

use toml::Value;

use crate::ui::options::preferences::Preferences;

/// Gives `in_file` with everything that differs between `before` and `after` taken from `after`.
pub fn apply_changes(before: &Preferences, after: &Preferences, in_file: &Preferences) -> Preferences {
    // Sizes, cell counts and power-ups only make sense as a whole, so they are not mixed.
    let mut base = in_file.clone();
    if after.field != before.field {
        base.field = after.field;
    }
    if after.rules.power_ups != before.rules.power_ups {
        base.rules.power_ups = after.rules.power_ups.clone();
    }
    // Two windows may have bound one key to different power-ups. The later binding wins.
    let with_own_keys = Preferences {
        keys: after.keys.clone(),
        ..base.clone()
    };
    let merged = merge_entries(before, after, &base).or_else(|| merge_entries(before, after, &with_own_keys));
    merged.unwrap_or_else(|| after.clone())
}

/// Merges the changes entry by entry. Gives `None` if the result is no valid set of preferences.
fn merge_entries(before: &Preferences, after: &Preferences, base: &Preferences) -> Option<Preferences> {
    let [before, after, base] = [before, after, base].map(Value::try_from);
    let mut merged = base.ok()?;
    overlay(&before.ok()?, &after.ok()?, &mut merged);
    merged.try_into().ok()
}

fn overlay(before: &Value, after: &Value, target: &mut Value) {
    match (before, after, target) {
        _ if before == after => {}
        (Value::Table(before), Value::Table(after), Value::Table(target)) => {
            target.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, new) in after {
                match (before.get(key), target.get_mut(key)) {
                    (Some(old), Some(kept)) => overlay(old, new, kept),
                    (Some(old), None) if old == new => {}
                    _ => drop(target.insert(key.clone(), new.clone())),
                }
            }
        }
        (Value::Array(before), Value::Array(after), Value::Array(target))
            if before.len() == after.len() && after.len() == target.len() =>
        {
            for ((old, new), kept) in before.iter().zip(after).zip(target) {
                overlay(old, new, kept);
            }
        }
        (_, after, target) => *target = after.clone(),
    }
}
