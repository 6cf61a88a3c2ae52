//! How much memory the process has, and how much more it can get.

pub(crate) use platform::{available, resident};

/// Has the allocator return its free pages to the system. glibc otherwise keeps those of small blocks.
#[allow(unsafe_code, reason = "no safe call trims the heap")]
pub(crate) fn release_freed() {
    // SAFETY: It takes no pointer, and may be called from any thread at any time.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(target_os = "linux")]
mod platform {
    use std::path::Path;

    /// The bytes that the process holds now.
    pub(crate) fn resident() -> u64 {
        figure(&read("/proc/self/status".as_ref()), "VmRSS:").map_or(0, |kib| kib << 10)
    }

    /// The bytes that the machine, the process's control groups and its resource limits would all still give.
    pub(crate) fn available() -> Option<u64> {
        available_by(&read)
    }

    type Read<'a> = &'a dyn Fn(&Path) -> String;

    fn read(path: &Path) -> String {
        std::fs::read_to_string(path).unwrap_or_default()
    }

    fn available_by(read: Read<'_>) -> Option<u64> {
        let [machine, status, limits, groups] = ["meminfo", "self/status", "self/limits", "self/cgroup"]
            .map(|name| read(&Path::new("/proc").join(name)));
        let under_limit =
            |limit, used| Some(figure(&limits, limit)?.saturating_sub(figure(&status, used)? << 10));
        let process = [
            figure(&machine, "MemAvailable:").map(|kib| kib << 10),
            under_limit("Max address space", "VmSize:"),
            under_limit("Max data size", "VmData:"),
        ];
        process.into_iter().chain(groups.lines().map(|line| in_group(line, read))).flatten().min()
    }

    /// The free memory in the group that a `line` of /proc/self/cgroup names, and in those above it. The topmost is
    /// a container's own, where the path may be the host's. `sysinfo` reads neither `memory.high` nor the hierarchical limit.
    fn in_group(line: &str, read: Read<'_>) -> Option<u64> {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, [usage, cache], limits) = match controllers {
            // Above `memory.high`, a process is slowed to a crawl.
            "" => ("/sys/fs/cgroup", ["memory.current", ""], &["memory.max", "memory.high"][..]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("/sys/fs/cgroup/memory", ["memory.usage_in_bytes", "total_"], &["memory.limit_in_bytes"][..])
            }
            _ => return None,
        };
        let free = |group: &Path| {
            let file = |name: &str| read(&Path::new(root).join(group).join(name));
            let stat = file("memory.stat");
            // Version 1 tells the limit of the groups above, which a container cannot see.
            let inherited = figure(&stat, "hierarchical_memory_limit ");
            let limit = limits.iter().filter_map(|limit| figure(&file(limit), "")).chain(inherited).min()?;
            // Cached files count as used, but give way.
            let cached = |list| figure(&stat, &format!("{cache}{list}_file ")).unwrap_or(0);
            let used =
                figure(&file(usage), "").unwrap_or(0).saturating_sub(cached("inactive") + cached("active"));
            Some(limit.saturating_sub(used))
        };
        Path::new(path.trim_start_matches('/')).ancestors().filter_map(free).min()
    }

    /// The number after `label` at the start of a line. Words such as `max` and `unlimited` are none.
    fn figure(text: &str, label: &str) -> Option<u64> {
        text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn available_with(files: &[(&str, &str)]) -> Option<u64> {
            let machine = [("/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:  1000 kB\n")];
            available_by(&|path| {
                let file = files.iter().chain(&machine).find(|(name, _)| Path::new(name) == path);
                file.map_or(String::new(), |(_, text)| (*text).to_owned())
            })
        }

        #[test]
        fn the_tightest_group_above_the_process_counts_less_its_cache() {
            let files = [
                ("/proc/self/cgroup", "0::/jobs/one\n"),
                ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
                ("/sys/fs/cgroup/jobs/memory.max", "5000\n"),
                ("/sys/fs/cgroup/jobs/memory.current", "3000\n"),
                ("/sys/fs/cgroup/jobs/memory.stat", "anon 1000\ninactive_file 1500\nactive_file 500\n"),
            ];
            assert_eq!(available_with(&files), Some(4000));
        }

        #[test]
        fn a_container_with_version_one_groups_finds_its_limit_at_the_root() {
            let files = [
                ("/proc/self/cgroup", "5:cpu,cpuacct:/docker/f00\n4:memory:/docker/f00\n"),
                ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
                ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"),
            ];
            assert_eq!(available_with(&files), Some(6000));
        }

        #[test]
        fn the_lower_of_the_hard_limit_and_the_throttle_counts() {
            for (max, high, free) in
                [("max", "4000", 3000), ("9000", "4000", 3000), ("2000", "max", 1000), ("max", "500", 0)]
            {
                let files = [
                    ("/proc/self/cgroup", "0::/jobs/one\n"),
                    ("/sys/fs/cgroup/jobs/memory.max", max),
                    ("/sys/fs/cgroup/jobs/memory.high", high),
                    ("/sys/fs/cgroup/jobs/memory.current", "1000\n"),
                ];
                assert_eq!(available_with(&files), Some(free));
            }
        }

        #[test]
        fn a_version_one_limit_above_the_container_counts() {
            let files = [
                ("/proc/self/cgroup", "4:memory:/pod/f00\n"),
                ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
                ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "1500\n"),
                (
                    "/sys/fs/cgroup/memory/memory.stat",
                    "hierarchical_memory_limit 7000\ntotal_inactive_file 500\n",
                ),
            ];
            assert_eq!(available_with(&files), Some(6000));
        }

        #[test]
        fn a_limit_on_address_space_counts_less_what_is_mapped() {
            let limits =
                "Max data size  unlimited  unlimited  bytes\nMax address space  8192  unlimited  bytes\n";
            let files =
                [("/proc/self/limits", limits), ("/proc/self/status", "VmSize:\t2 kB\nVmData:\t1 kB\n")];
            assert_eq!(available_with(&files), Some(6144));
            assert_eq!(available_with(&[]), Some(1_024_000));
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use sysinfo::{ProcessesToUpdate, System};

    /// The bytes that the process holds now.
    pub(crate) fn resident() -> u64 {
        let Ok(pid) = sysinfo::get_current_pid() else { return 0 };
        let mut system = System::new();
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
        system.process(pid).map_or(0, sysinfo::Process::memory)
    }

    /// The bytes that the machine would still give.
    pub(crate) fn available() -> Option<u64> {
        let mut system = System::new();
        system.refresh_memory();
        Some(system.available_memory()).filter(|&bytes| bytes > 0)
    }
}
