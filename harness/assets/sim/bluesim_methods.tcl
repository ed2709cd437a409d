# Prints bsc's library folder, then a line for each method of a module: its path in the interface,
# then "gives" and its result's port, or "takes" and its arguments' ports.
namespace import ::Bluetcl::*

proc describe {prefix members} {
    foreach member $members {
        lassign $member kind name
        if {$kind eq "interface"} {
            describe "$prefix$name." [lindex $member 2]
            continue
        }
        set fields [join [lrange $member 3 end]]
        if {[dict exists $fields result]} {
            puts "$prefix$name gives [dict get $fields result]"
        } else {
            set ports [lmap argument [dict get $fields args] {dict get [join $argument] port}]
            puts "$prefix$name takes [join $ports]"
        }
    }
}

lassign $argv path top
puts $env(BLUESPECDIR)
flags set -sim -p $path
module load $top
describe "" [lindex [module ports $top] 0 1]
