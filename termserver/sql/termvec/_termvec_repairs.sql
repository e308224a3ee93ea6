-- The known words that a misspelt or shortened word may stand for, with the chance of each.
create or replace function _termvec_repairs(model stored_model, typed text)
returns table (word text, chance double precision)
language plpgsql stable parallel safe rows 4 as $$
declare
    letters integer := length(typed);
    middle integer := (letters + 1) / 2;
    -- Any slip but a swap across the middle leaves one half as it was, and an index can find that half.
    head text := left(typed, middle);
    tail text := reverse(substr(typed, middle + 1));
    -- Likewise it leaves all that is before any one letter, or all that is after: a quick test of what is found.
    early_ends text[] := array[left(typed, middle / 2) || '%', '%' || substr(typed, middle / 2 + 2)];
    late_ends text[] := array[left(typed, middle * 3 / 2 - 1) || '%', '%' || substr(typed, middle * 3 / 2 + 1)];
    swapped text := overlay(typed placing reverse(substr(typed, middle, 2)) from middle for 2);
    bones text := _termvec_skeleton(typed);
    spread text := _termvec_spread(typed) || '%';
    lengths integer[] := case when letters > 3 then array[letters - 1, letters, letters + 1] else '{}' end;
    slips text[] := array[typed || '_'];
    last_letter constant text := chr(1114111);
begin
    for i in 1 .. letters loop
        slips := slips || array[
            overlay(typed placing '_' from i for 1),
            overlay(typed placing '_' from i for 0),
            overlay(typed placing '' from i for 1),
            overlay(typed placing reverse(substr(typed, i, 2)) from i for 2)];
    end loop;

    return query
    with known as not materialized (
        select w.word, w.skeleton, w.concepts + 0.5::double precision as uses
        from termvec_word w
        where w.release_id = model.release_id and w.model_id = model.id
    ), possible as (
        select k.word, k.uses * case when k.word = typed then 100 when letters > 5 then 10 else 1 end as odds
        from (
            select * from known k
            where length(k.word) = any (lengths) and k.word between head and head || last_letter
              and k.word like any (late_ends)
            union all
            select * from known k
            where length(k.word) = any (lengths) and reverse(k.word) between tail and tail || last_letter
              and k.word like any (early_ends)
            union all
            select * from known k
            where letters > 3 and k.word = swapped
        ) as k
        where k.word like any (slips)
        union all
        select k.word, k.uses * case when k.word = typed then 100 else 1 end
        from known k
        where k.word between typed and typed || last_letter
        union all
        select k.word, k.uses * case when k.skeleton = bones then 1 else 0.3 end
        from known k
        where length(bones) > 2 and k.skeleton between bones and bones || last_letter
          and (k.word like spread or (k.skeleton = bones and letters > 6))
    ), best as (
        select p.word, sqrt(max(p.odds)) as odds from possible p group by p.word order by 2 desc, 1 limit 4
    )
    select best.word::text collate "default", best.odds / sum(best.odds) over () from best
    where best.odds >= 0.3 * (select max(odds) from best);
end
$$;
