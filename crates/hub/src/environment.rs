//! The environment variables of `huggingface_hub`, with the precedence of its `constants.py`.
//!
//! Departures: an empty variable counts as unset, where Python would take the current folder;
//! `~user` and `%NAME%` are not expanded; the default timeout is longer than Python's 10 seconds.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Hub;

impl Hub {
    /// The hub and cache that Python's `huggingface_hub` would use: `HF_ENDPOINT`, `HF_HUB_OFFLINE`,
    /// `HF_HUB_DOWNLOAD_TIMEOUT`, the usual proxy variables, and for the cache the first of
    /// `$HF_HUB_CACHE`, `$HF_HOME/hub`, `$XDG_CACHE_HOME/huggingface/hub` and
    /// `~/.cache/huggingface/hub`. Stamps go to `contactrules/verified` in the user's cache folder.
    pub fn from_env() -> Self {
        let mut hub =
            from_variables(&env::home_dir().unwrap_or_default(), |name| env::var_os(name));
        hub.network.proxy = ureq::Proxy::try_from_env();
        hub
    }
}

fn from_variables(home: &Path, lookup: impl Fn(&str) -> Option<OsString>) -> Hub {
    let value = |name: &str| lookup(name).filter(|value| !value.is_empty());
    let text = |name: &str| value(name)?.into_string().ok();
    let folder = |name: &str| {
        Some(match value(name)?.into_string() {
            Ok(path) => PathBuf::from(&*shellexpand::full_with_context_no_errors(
                &path,
                || home.to_str(),
                text,
            )),
            Err(not_unicode) => PathBuf::from(not_unicode),
        })
    };
    let user_cache = folder("XDG_CACHE_HOME").unwrap_or_else(|| home.join(".cache"));
    let hf_home = folder("HF_HOME").unwrap_or_else(|| user_cache.join("huggingface"));
    let cache = folder("HF_HUB_CACHE").or_else(|| folder("HUGGINGFACE_HUB_CACHE"));
    let offline = (text("HF_HUB_OFFLINE").or_else(|| text("TRANSFORMERS_OFFLINE")))
        .is_some_and(|value| matches!(&*value.to_uppercase(), "1" | "ON" | "YES" | "TRUE"));
    let endpoint = text("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());

    let mut hub = Hub::new(&endpoint, cache.unwrap_or_else(|| hf_home.join("hub")))
        .or_offline(offline)
        .with_stamps(user_cache.join("contactrules").join("verified"));
    let seconds = text("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse::<u32>().ok());
    if let Some(seconds @ 1..) = seconds {
        hub = hub.with_timeout(Duration::from_secs(seconds.into()));
    }
    hub
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hub(variables: &[(&str, &str)]) -> Hub {
        from_variables(Path::new("/home"), |name| {
            variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.into())
        })
    }

    #[test]
    fn the_most_specific_variable_names_the_cache() {
        let all = [
            ("HF_HUB_CACHE", "/a"),
            ("HUGGINGFACE_HUB_CACHE", "/b"),
            ("HF_HOME", "/c"),
            ("XDG_CACHE_HOME", "/d"),
        ];
        let caches = ["/a", "/b", "/c/hub", "/d/huggingface/hub", "/home/.cache/huggingface/hub"];
        for (first, cache) in caches.into_iter().enumerate() {
            assert_eq!(hub(&all[first..]).cache(), Path::new(cache));
        }
        assert_eq!(hub(&[("HF_HUB_CACHE", ""), all[2]]).cache(), Path::new("/c/hub"));
        assert_eq!(hub(&all).stamps, Path::new("/d/contactrules/verified"));
    }

    #[test]
    fn a_tilde_and_known_variables_are_expanded() {
        let hub = hub(&[("HF_HOME", "~/${USER}/$UNSET"), ("USER", "ada")]);
        assert_eq!(hub.cache(), Path::new("/home/ada/$UNSET/hub"));
    }

    #[test]
    fn offline_is_read_as_python_reads_it() {
        for (value, offline) in
            [("1", true), ("on", true), ("Yes", true), ("TRUE", true), ("0", false), ("2", false)]
        {
            assert_eq!(hub(&[("HF_HUB_OFFLINE", value)]).is_offline(), offline, "{value}");
        }
        assert!(!hub(&[]).is_offline());
        assert!(hub(&[("TRANSFORMERS_OFFLINE", "1")]).or_offline(false).is_offline());
        assert!(!hub(&[("HF_HUB_OFFLINE", "0"), ("TRANSFORMERS_OFFLINE", "1")]).is_offline());
    }

    #[test]
    fn the_endpoint_and_timeout_are_read() {
        let hub = hub(&[("HF_ENDPOINT", "https://a.example/"), ("HF_HUB_DOWNLOAD_TIMEOUT", "7")]);
        assert_eq!((&*hub.endpoint, hub.network.timeout.as_secs()), ("https://a.example", 7));
    }
}
