# Runs a job's script in a safe interpreter. Each command that reaches outside it is an alias, which
# first asks the JVM (TclPass). The JVM refuses a request by ending this process, so no script can
# catch a refusal. A request and its reply are each one line of hexadecimal fields.

package require Tcl 8.5-

lassign $argv scratch seconds
set null [expr {$tcl_platform(platform) eq "windows" ? "NUL" : "/dev/null"}]
# What is read from a larger file is left out of the journal.
set smallFileBytes 262144
set maxCharacters 32000000

# Writes and programs take effect only in the mode "live". The others are "replay" and "trial".
set mode trial
# What the script has done since the last request: "w" for a write, and "o" for an observation.
set done {}
# The outcomes that the JVM has yet to be told, and those that it has given to be replayed.
set outcomes {}
set recorded {}
set replayed 0
set characters 0
# The kind of each open channel: "large", "file" or "pipe".
set channels {}
set callback {}
set sourced {}
fconfigure stdout -translation lf

# The file and line of the script's innermost command.
proc place {} {
    if {[catch {job eval {::tcl::info::frame}} depth]} {
        return {{} 0}
    }
    for {set level $depth} {$level > 0} {incr level -1} {
        if {![catch {job eval [list ::tcl::info::frame $level]} frame]
            && [dict exists $frame file]
            && [regexp {script-(\d+)\.tcl$} [dict get $frame file] -> index]} {
            return [list [lindex $::sourced $index] [dict get $frame line]]
        }
    }
    return {{} 0}
}

proc askAt {place args} {
    foreach channel [dict keys $::channels] {
        catch {job invokehidden flush $channel}
    }
    set fields [list {*}$place [dict keys $::done] $::outcomes {*}$args]
    foreach field $fields {
        if {[incr ::characters [string length $field]] > $::maxCharacters} {
            set fields [list {*}$place {} {} error \
                "the script has given or read more than the limit of $::maxCharacters characters"]
        }
    }
    set ::done {}
    set ::outcomes {}
    set request @tcl
    foreach field $fields {
        binary scan [encoding convertto utf-8 $field] H* hex
        append request , $hex
    }
    if {[catch {puts "\n$request"; flush stdout; gets stdin reply} count] || $count < 0} {
        file delete -force $::scratch
        exit 1
    }
    set fields {}
    foreach hex [split $reply ,] {
        lappend fields [encoding convertfrom utf-8 [binary format H* $hex]]
    }
    set values [lassign $fields status ::mode]
    if {$status ne "ok"} {
        error [lindex $values 0]
    }
    return $values
}

# Starts the part of the script that follows a stage, or its first part.
proc beginPart {recorded} {
    set ::recorded $recorded
    set ::replayed 0
    if {$::mode ne "trial" || [job limit time -seconds] eq ""} {
        set ::characters 0
        job limit time -seconds [expr {[clock seconds] + $::seconds + 1}]
    }
}

proc isLive {} {
    expr {$::mode eq "live"}
}

proc isReplaying {} {
    expr {$::replayed < [llength $::recorded]}
}

# Gives the result or the error of a body: from the journal if that has it, and else by running it.
proc remember {body} {
    if {[isReplaying]} {
        lassign [lindex $::recorded $::replayed] failed result code
        incr ::replayed
    } else {
        set failed [catch {uplevel 1 $body} result options]
        set code [expr {$failed ? [dict get $options -errorcode] : ""}]
        if {[isLive]} {
            lappend ::outcomes [list $failed $result $code]
        }
    }
    if {$failed} {
        return -code error -errorcode $code $result
    }
    return $result
}

# Remembers a body whose outcome a trial cannot foresee.
proc observe {body} {
    dict set ::done o 1
    uplevel 1 [list remember $body]
}

proc ask {args} {
    lindex [askAt [place] {*}$args] 0
}

# Keeps this file's own procedures out of the trace of an error.
proc dispatch {args} {
    if {![catch $args result options]} {
        return $result
    }
    set trace [dict get $options -errorinfo]
    if {![regexp {script-\d+\.tcl" line} $trace]} {
        set trace $result
    }
    return -code error -errorinfo $trace -errorcode [dict get $options -errorcode] $result
}

# Runs a copy of the text that the JVM has read, since Tcl counts lines only in files.
proc evaluate {name shownName text} {
    set copy [file join $::scratch script-[llength $::sourced].tcl]
    lappend ::sourced $shownName
    set channel [open $copy w]
    fconfigure $channel -encoding utf-8
    puts $channel "[list ::tcl::info::script $name];$text"
    close $channel
    job invokehidden source -encoding utf-8 $copy
}

proc job.source {args} {
    if {[llength $args] != 1 && !([llength $args] == 3 && [lindex $args 0] eq "-encoding")} {
        error "'source' needs one file name; quote a name that has spaces"
    }
    evaluate [lindex $args end] {*}[askAt [place] source [lindex $args end]]
}

# NAMD's commands. The reply to a stage comes when it has run, and has its energies.
proc job.unknown {name args} {
    regsub {^::} $name {} name
    set stage [lassign [askAt [place] command $name {*}$args] result]
    if {[llength $stage] > 0} {
        lassign $stage recorded labels values
        beginPart $recorded
        if {$::callback ne "" && [string tolower $name] in {run minimize}} {
            dict set ::done o 1
            if {[catch {job eval [list uplevel #0 "$::callback [list $labels $values]"]} failure]} {
                error "$failure (in the callback '$::callback')"
            }
        }
    }
    return $result
}

proc job.callback {args} {
    if {[llength $args] != 1} {
        error "'callback' needs the name of one procedure"
    }
    set ::callback [lindex $args 0]
    return
}

proc give {channel kind} {
    if {$channel eq ""} {
        set channel [open $::null r+]
    }
    interp transfer {} $channel job
    dict set ::channels $channel $kind
    return $channel
}

proc job.open {name {access r} args} {
    set channel {}
    if {[string index $name 0] eq "|"} {
        ask exec "open $name"
        observe {if {[isLive]} {set channel [open $name $access]}}
        return [give $channel pipe]
    }
    if {$name eq $::null} {
        return [give {} large]
    }
    if {$access in {r rb RDONLY}} {
        set path [ask read $name]
        set kind [observe {
            set channel [open $path $access]
            expr {[file size $path] > $::smallFileBytes ? "large" : "file"}
        }]
        if {$channel eq "" && [file isfile $path]} {
            set channel [open $path $access]
        }
        return [give $channel $kind]
    }
    set path [ask open "open $name $access" $name]
    remember {if {[isLive]} {set channel [open $path $access {*}$args]}}
    if {$channel eq "" && [file isfile $path]} {
        # A replay goes on to write, after what the first run wrote.
        if {[string match r* $access]} {
            set channel [open $path [expr {$::mode eq "replay" ? $access : "r"}]]
        } elseif {$::mode eq "replay"} {
            set channel [open $path a+]
        }
    }
    give $channel file
}

proc job.puts {args} {
    set words $args
    if {[llength $words] > 1 && [lindex $words 0] eq "-nonewline"} {
        set words [lrange $words 1 end]
    }
    if {[llength $words] == 2 && [lindex $words 0] ni {stdout stderr}} {
        dict set ::done w 1
        if {[isLive]} {
            job invokehidden puts {*}$args
        } elseif {![dict exists $::channels [lindex $words 0]]} {
            error "can not find channel named \"[lindex $words 0]\""
        }
        return
    }
    if {[lindex $words 0] in {stdout stderr} && [llength $words] == 2} {
        set words [lrange $words 1 end]
    }
    job.unknown print {*}$words
}

proc job.channel {command channel args} {
    if {$channel ni {stdout stderr} && ($command ne "flush" || [isLive])} {
        job invokehidden $command $channel {*}$args
    }
}

proc kindOf {channel} {
    expr {[dict exists $::channels $channel] ? [dict get $::channels $channel] : "large"}
}

# Reads from a channel. A replay reads too, to keep its place, but gives what the first run got.
proc readFrom {channel body} {
    if {[kindOf $channel] eq "large"} {
        return [uplevel 1 $body]
    }
    if {[isReplaying]} {
        catch {uplevel 1 $body}
    }
    uplevel 1 [list observe $body]
}

proc job.read {command args} {
    set channel [lindex $args [expr {[lindex $args 0] eq "-nonewline"}]]
    readFrom $channel {job invokehidden $command {*}$args}
}

proc job.gets {channel args} {
    lassign [readFrom $channel {
        list [job invokehidden gets $channel ::tcl::line] [job eval {set ::tcl::line}]
    }] count line
    if {[llength $args] == 0} {
        return $line
    }
    job eval [list set {*}$args $line]
    return $count
}

proc job.close {channel args} {
    set body {job invokehidden close $channel {*}$args}
    if {[kindOf $channel] eq "pipe"} {readFrom $channel $body} else $body
    if {[llength $args] == 0} {
        dict unset ::channels $channel
    }
    return
}

proc job.exec {args} {
    ask exec "exec [join $args]"
    # The program must not read the JVM's replies.
    if {[lsearch -glob $args <*] < 0} {
        set args [linsert $args [expr {[lindex $args end] eq "&" ? "end-1" : "end"}] << {}]
    }
    observe {if {[isLive]} {untimed {exec {*}$args}}}
}

# Leaves the time of a program or a copy out of the script's.
proc untimed {body} {
    set start [clock seconds]
    catch {uplevel 1 $body} result options
    job limit time -seconds [expr {[job limit time -seconds] + [clock seconds] - $start}]
    return -options $options $result
}

proc job.socket {args} {
    ask exec "socket [join $args]"
    set channel {}
    observe {if {[isLive]} {set channel [job invokehidden socket {*}$args]}}
    if {$channel eq ""} {
        return [give {} pipe]
    }
    dict set ::channels $channel pipe
    return $channel
}

proc job.clock {action args} {
    if {$action in {format scan add}} {
        return [clock $action {*}$args]
    }
    observe {clock $action {*}$args}
}

proc job.file {action args} {
    set shown "file $action [join $args]"
    set known {
        atime attributes channels copy delete dirname executable exists extension isdirectory isfile
        join link lstat mkdir mtime nativename normalize owned pathtype readable readlink rename
        rootname separator size split stat system tail tempfile type volumes writable
    }
    set matches [lsearch -all -inline -glob $known $action*]
    if {[llength $matches] == 1} {
        set action [lindex $matches 0]
    }
    switch -- $action {
        dirname - extension - join - nativename - normalize - pathtype - rootname - separator -
        split - tail {
            return [file $action {*}$args]
        }
        atime - executable - exists - isdirectory - isfile - mtime - owned - readable - readlink -
        size - type - writable {
            if {[llength $args] == 1} {
                set path [ask read [lindex $args 0]]
                return [observe {file $action $path}]
            }
        }
        stat - lstat {
            set path [ask read [lindex $args 0]]
            set fields [observe {file $action $path status; array get status}]
            return [job eval [list array set [lindex $args 1] $fields]]
        }
        mkdir - delete - copy - rename {
            return [change $shown $action $args]
        }
    }
    ask refuse $shown
}

proc change {shown action names} {
    set options {}
    while {$action ne "mkdir" && [lindex $names 0] in {-force --}} {
        set names [lassign $names option]
        if {$option eq "--"} break
        set options -force
    }
    set changes {}
    if {$action in {mkdir delete}} {
        foreach name $names {
            lappend changes [list [ask $action $shown $name]]
        }
    } elseif {[llength $names] < 2} {
        error "'file $action' needs a source and a target"
    } else {
        set target [lindex $names end]
        set isFolder [file isdirectory [ask mkdir $shown $target]]
        foreach name [lrange $names 0 end-1] {
            set from [expr {$action eq "copy" ? [ask read $name] : [ask delete $shown $name]}]
            set to [expr {$isFolder ? "$target/[file tail $name]" : $target}]
            lappend changes [list $from [ask open $shown $to]]
        }
    }
    remember {
        if {[isLive]} {
            foreach paths $changes {
                untimed {file $action {*}$options {*}$paths}
            }
        }
    }
}

proc job.refuse {args} {
    ask refuse [join $args]
}

proc job.exit {{status 0}} {
    ask exit $status
}

# Finds the innermost file and line in the trace of an error, and the procedure if there is one.
proc report {message trace} {
    set offset 0
    set within {}
    foreach entry [split $trace \n] {
        if {[regexp {^ +\("\w+" body line (\d+)\)$} $entry -> line]} {
            incr offset [expr {$line - 1}]
        } elseif {[regexp {^ +\(procedure "(.*)" line (\d+)\)$} $entry -> name line]} {
            if {$within eq ""} {
                set within " (on line [expr {$line + $offset}] of the procedure '$name')"
            }
            set offset 0
        } elseif {[regexp {script-(\d+)\.tcl" line (\d+)\)$} $entry -> index line]} {
            askAt [list [lindex $::sourced $index] [expr {$line + $offset}]] error $message$within
        }
    }
    askAt {{} 0} error $message
}

interp create -safe job
foreach command {puts flush fconfigure gets read eof close} {
    if {$command ni [job hidden]} {
        job hide $command
    }
}
foreach command {source open exec socket file clock exit callback unknown} {
    job alias $command dispatch job.$command
}
# These must exist for a script to rename them.
foreach command {run minimize output reinitvels rescalevels print} {
    job alias $command dispatch job.unknown $command
}
foreach {command handler} {
    puts job.puts  gets job.gets  close job.close
    read {job.read read}  eof {job.read eof}  flush {job.channel flush}
} {
    job alias $command dispatch {*}$handler
    job alias ::tcl::chan::$command dispatch {*}$handler
}
job alias fconfigure dispatch job.channel fconfigure
foreach command {glob pid} {
    job alias $command dispatch apply {args {observe $args}} $command
}
foreach command {cd load unload encoding fcopy} {
    job alias $command dispatch job.refuse $command
}
foreach command {copy truncate} {
    job alias ::tcl::chan::$command dispatch job.refuse chan $command
}
job alias pwd pwd
job alias auto_execok auto_execok
foreach array {env tcl_platform} {
    job eval [list array set $array [array get $array]]
}
job eval {set argv {}; set argc 0}

set script [lassign [askAt {{} 0} start] first seed]
job eval [list expr "srand($seed)"]
beginPart $first
set failed [catch {evaluate {*}$script} message options]
# This finishes the script's writes, and frees its memory in case that has run out.
interp delete job
if {$failed == 1} {
    if {[string match "time limit exceeded*" $message] || $message eq "limit exceeded"} {
        set message "the script was stopped, since it ran for more than $seconds s"
    }
    if {[lrange [dict get $options -errorcode] 0 1] eq {TCL MEMORY}} {
        set message "the script ran out of memory: $message"
    }
    report $message [dict get $options -errorinfo]
}
askAt {{} 0} end
