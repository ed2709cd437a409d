# Kills a command's tools once the command is gone, even if SIGKILL gave it no chance to.
# Each line of input lists the sessions that are running. The input ends when the command does.
while read -r line; do sessions=$line; done
while [ -n "$sessions" ]; do
    left=
    for stat in /proc/[0-9]*/stat; do
        read -r line <"$stat" || continue
        # After the program's name come its state, its parent, its group and its session.
        set -- ${line##*) }
        case " $sessions " in
            *" $4 "*) [ "$1" != Z ] && kill -KILL "${line%% *}" && left=$sessions ;;
        esac
    done
    sessions=$left
done
